/** How the explorer works. The workbook's other modules use it, and it is no public API. */
package workbook.races.engine;
