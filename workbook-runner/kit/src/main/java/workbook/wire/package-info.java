/** The messages between the runner and a worker. Internal. */
package workbook.wire;
