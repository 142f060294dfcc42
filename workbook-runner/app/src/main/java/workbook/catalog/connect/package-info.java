/** Reads a user's catalog file, and makes and removes a namespace to work in. Internal. */
package workbook.catalog.connect;
