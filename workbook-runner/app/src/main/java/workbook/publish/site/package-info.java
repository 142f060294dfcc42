/**
 * Turns verified lessons into a static site: AsciiDoc pages, their HTML, the theme around it, and
 * the folder that it is published in. Internal.
 */
package workbook.publish.site;
