/** Copies of a course for others to run: a repository for students, and a Gradescope autograder. */
package workbook.teach.export;
