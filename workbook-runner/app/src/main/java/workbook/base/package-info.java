/** Errors, text files and hashes: what every part of the runner needs. Internal. */
package workbook.base;
