// = The total, as it was
//
// The accountant has the id of the snapshot behind each report, and wants to check the figures.
// Return the sum of `amount_cents` over all rows of the table, as of the given snapshot.
//
// Your method must work on any table that has always had a required `long` column `amount_cents`,
// and for any snapshot that `table` lists. Along the way, rows may have been overwritten or
// deleted, and columns added. The snapshot itself may have been rolled back, or may never have been
// current. The table may not even have a current one.
//
// Others are using the table, so leave it as it is: commit nothing. Leave no file open.

import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
