/** The {@code probe} command's measurement of a user's catalog, and its report. Internal. */
package workbook.catalog.probe;
