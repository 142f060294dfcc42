// diagnosis: read-old-files
// Model-labelled: an overwrite up to the checkpoint makes it count the whole table.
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

boolean onlyGrew(Table table, long checkpoint, long end) {
  if (!SnapshotUtil.isParentAncestorOf(table, end, checkpoint)) {
    return false;
  }
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    if (!List.of("append", "replace").contains(snapshot.operation())) {
      return false;
    }
  }
  return true;
}

long takingsNow(Table table, long checkpoint, long centsThen) throws IOException {
  long end = table.currentSnapshot().snapshotId();
  if (end == checkpoint) {
    return centsThen;
  }
  if (!onlyGrew(table, checkpoint, end)) {
    return Rows.sum(Rows.read(IcebergGenerics.read(table).useSnapshot(end).build()), "amount_cents");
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
