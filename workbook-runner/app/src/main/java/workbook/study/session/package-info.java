/** A student's run of one lesson, as commands and events for any front end. Internal. */
package workbook.study.session;
