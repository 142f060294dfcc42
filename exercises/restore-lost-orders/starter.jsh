// = Repair the orders after a careless rollback
//
// Jobs that failed halfway have compensated by rolling `shop.orders` back. That took out their own
// months, as it should, and also months that other jobs had loaded into both tables. More months
// may have been loaded since. No snapshot has been expired, the schema has never changed, and the
// table has no partitions. Your handles are up to date when the call begins.
//
// The ledger is right. It has a line for each month whose job succeeded, with a `month` such as
// `2026-03`. Each month's orders were appended once, as one file, which may hold equal rows.
//
// Put back the orders of every month that the ledger has and the orders lack, in one commit. Keep
// the rows that are there, and the table's history. Bring back no month that is not in the ledger,
// and leave the ledger alone. If nothing is missing, commit nothing, so that the repair is safe to
// run again. If a job loads a new month while you work, keep that too, or commit nothing and throw.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

void restoreOrders(Table orders, Table ledger) {
  throw new UnsupportedOperationException("Write your answer here");
}
