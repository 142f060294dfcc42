// diagnosis: lost-checkpoint
// Model-labelled: when the snapshot of the checkpoint has itself expired, it copies every order whose id the copy lacks; orders that the analysts deleted come back.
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

Long checkpointIn(Iterable<Snapshot> newestFirst) {
  for (Snapshot snapshot : newestFirst) {
    String id = snapshot.summary().get("copied-through");
    if (id != null) return Long.valueOf(id);
  }
  return null;
}

void copyNewOrders(Table source, Table copy) throws IOException {
  source.refresh();
  copy.refresh();
  long end = source.currentSnapshot().snapshotId();
  Long from = checkpointIn(SnapshotUtil.currentAncestors(copy));
  if (from != null && from == end) return;
  List<Record> rows = new ArrayList<>();
  if (from == null || source.snapshot(from) == null) {
    rows.addAll(Rows.read(IcebergGenerics.read(source).useSnapshot(end).build()));
    if (from != null) {
      Set<Object> have = new HashSet<>();
      Rows.read(copy).forEach(row -> have.add(row.getField("order_id")));
      rows.removeIf(row -> have.contains(row.getField("order_id")));
    }
  } else {
    try (var tasks = source.newIncrementalAppendScan().fromSnapshotExclusive(from).toSnapshot(end).planFiles()) {
      for (FileScanTask task : tasks) rows.addAll(rowsOf(source, task.file()));
    }
  }
  AppendFiles append = copy.newAppend().set("copied-through", Long.toString(end));
  Rows.writeAll(copy, "copy-" + UUID.randomUUID(), rows).forEach(append::appendFile);
  append.commit();
}
