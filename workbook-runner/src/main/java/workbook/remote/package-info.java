/** Runs a lesson against the user's own REST catalog, and leaves that catalog as it was. */
package workbook.remote;
