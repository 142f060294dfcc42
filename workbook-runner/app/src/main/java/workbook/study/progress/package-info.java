/** A student's answers and progress, and the loop of check, hint and try again. Internal. */
package workbook.study.progress;
