/** Rebuilds and serves a site while its author writes. Internal. */
package workbook.publish.preview;
