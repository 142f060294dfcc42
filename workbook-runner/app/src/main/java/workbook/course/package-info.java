/** A course's files, read into a model. Internal. */
package workbook.course;
