/** Finds the answers in whatever students really send. Nothing is run here. Internal. */
package workbook.teach.intake;
