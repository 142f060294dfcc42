// = Repair a table whose cancelled orders came back
//
// Since this table went to version 3, a faulty job has been cancelling orders. Each time it replaced
// a data file's deletion vector with one that held only the newest cancellation. It ignored the
// position delete files from before the upgrade, too. So earlier cancellations have come undone.
//
// Repair the table, in one commit that adds and removes only deletes. Every order that was ever
// cancelled must be gone, and every other order must stay. Keep the history. If no order has come
// back, commit nothing.
//
// The table has no partitions, no equality deletes and no branch but `main`. All its snapshots are
// still there, and `table.snapshots()` gives them oldest first. No order was placed twice, or
// cancelled by the commit that placed it. No data file was removed, and nothing was staged or rolled
// back. A mended job may cancel one more order while you work, and your repair must get in all the
// same.
//
// If the catalog fails or its reply is lost, you may let the exception out. The table must still be
// readable.

import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

void cancelAgain(Table table) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
