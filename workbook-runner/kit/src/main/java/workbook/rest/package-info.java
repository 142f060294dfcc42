/** A small server for Iceberg's REST protocol, over the SQLite catalog. Internal to the kit. */
package workbook.rest;
