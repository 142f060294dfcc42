/** Runs lessons and their checkers, and compares their output with the record. Internal. */
package workbook.run.verify;
