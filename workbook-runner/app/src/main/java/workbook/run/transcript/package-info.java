/** The one record of a run, from which recorded output, pages and pictures derive. Internal. */
package workbook.run.transcript;
