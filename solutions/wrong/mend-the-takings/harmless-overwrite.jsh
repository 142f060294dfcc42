// diagnosis: missed-overwrite
// Model-labelled: recounts only if a summary shows removed data files or added delete files; an overwrite that only adds rows passes for an append, but the incremental scan skips it, so its rows are missed.
import org.apache.iceberg.*;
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

long recount(Table table) {
  return Rows.sum(Rows.read(table), "amount_cents");
}

long takingsNow(Table table, long checkpoint, long centsThen) throws IOException {
  if (table.currentSnapshot() == null) return 0;
  long end = table.currentSnapshot().snapshotId();
  if (end == checkpoint) return centsThen;
  if (!SnapshotUtil.isParentAncestorOf(table, end, checkpoint)) return recount(table);
  for (Snapshot snapshot : SnapshotUtil.ancestorsBetween(table, end, checkpoint)) {
    boolean removes = snapshot.summary().containsKey("deleted-data-files") ||
        snapshot.summary().containsKey("added-delete-files");
    if (removes && !DataOperations.REPLACE.equals(snapshot.operation())) return recount(table);
  }
  long cents = centsThen;
  try (var tasks = table.newIncrementalAppendScan().fromSnapshotExclusive(checkpoint).toSnapshot(end).planFiles()) {
    for (FileScanTask task : tasks) cents += Rows.sum(rowsOf(table, task.file()), "amount_cents");
  }
  return cents;
}
