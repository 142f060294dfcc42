/** Grades a class, with the same checkers and verdicts as a student's own check. Internal. */
package workbook.teach.grade;
