// = Takings that drift
//
// This method is given a checkpoint, and the sum of `amount_cents` as of that snapshot. It should return
// the sum as of `table.currentSnapshot()`. It does, until somebody refunds an order, and on some
// mornings it throws. Mend it, so that it is right whatever has happened since the checkpoint: appends,
// rewrites, overwrites, deletes of files or by delete files, a rollback, or an expiry.
//
// Counting the whole table is always right, and too slow to do every time. So if nothing has happened
// since the checkpoint but appends and rewrites, and all of their snapshots are still there, open only
// the data files that were appended. The checker takes the others away to see that you do. In every
// other case you may read what you like. Commit nothing.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

List<Record> rowsOf(Table table, DataFile file) {
  return Rows.read(FormatModelRegistry.
      <Record, Object>readBuilder(file.format(), Record.class, table.io().newInputFile(file)).
      project(table.schema()).
      build());
}

long takingsNow(Table table, long checkpoint, long centsThen) throws IOException {
  long end = table.currentSnapshot().snapshotId();
  if (end == checkpoint) {
    return centsThen;
  }
  long cents = centsThen;
  var scan = table.newIncrementalAppendScan().fromSnapshotExclusive(checkpoint).toSnapshot(end);
  try (var tasks = scan.planFiles()) {
    for (FileScanTask task : tasks) {
      cents += Rows.sum(rowsOf(table, task.file()), "amount_cents");
    }
  }
  return cents;
}
