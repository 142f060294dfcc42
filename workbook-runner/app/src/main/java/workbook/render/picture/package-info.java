/** Draws what a run recorded as SVG, with the HTML around it. Internal. */
package workbook.render.picture;
