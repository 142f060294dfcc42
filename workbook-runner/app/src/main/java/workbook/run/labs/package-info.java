/** Fetches a lab's libraries on first use. Internal. */
package workbook.run.labs;
