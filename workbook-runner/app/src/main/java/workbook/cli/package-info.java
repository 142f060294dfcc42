/** The commands: each reads its flags and hands the work on. Internal. */
package workbook.cli;
