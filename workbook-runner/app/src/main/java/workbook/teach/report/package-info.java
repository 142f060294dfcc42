/** The files that grading writes. Whatever a student wrote stays text in each. Internal. */
package workbook.teach.report;
