/** Shows prose, code and output in a terminal. Internal. */
package workbook.render.text;
