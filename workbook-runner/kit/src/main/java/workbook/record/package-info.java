/** What a run records: its events and its tables' metadata, as JSON and as text. Internal. */
package workbook.record;
