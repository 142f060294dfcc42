/** What a run leaves to be looked at: events and table metadata. Internal. */
package workbook.observe;
