/** Starts workers, runs scripts in them under limits, and kills them. Internal. */
package workbook.run.workers;
