// diagnosis: lost-checkpoint
// Model-labelled: once the checkpoint has expired it takes every surviving snapshot for new, also an older one that a tag kept.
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

void copyNewOrders(Table source, Table copy) throws IOException {
  source.refresh();
  copy.refresh();
  long end = source.currentSnapshot().snapshotId();
  Long checkpoint = null;
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(copy)) {
    String through = snapshot.summary().get("copied-through");
    if (through != null) {
      checkpoint = Long.valueOf(through);
      break;
    }
  }
  if (checkpoint != null && checkpoint == end) return;

  List<Record> rows = new ArrayList<>();
  if (checkpoint == null) {
    rows.addAll(Rows.read(IcebergGenerics.read(source).useSnapshot(end).build()));
  } else {
    Iterable<Snapshot> newer = source.snapshot(checkpoint) == null
        ? source.snapshots()
        : SnapshotUtil.ancestorsBetween(end, checkpoint, source::snapshot);
    for (Snapshot snapshot : newer) {
      if (!DataOperations.APPEND.equals(snapshot.operation())) continue;
      for (DataFile file : snapshot.addedDataFiles(source.io())) rows.addAll(rowsOf(source, file));
    }
  }
  AppendFiles append = copy.newAppend().set("copied-through", Long.toString(end));
  Rows.writeAll(copy, "copy-" + UUID.randomUUID(), rows).forEach(append::appendFile);
  append.commit();
}
