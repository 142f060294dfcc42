/** Runs a lesson or the probes against the user's own catalog, and leaves it as it was. */
package workbook.remote;
