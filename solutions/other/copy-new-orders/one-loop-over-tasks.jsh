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
  String end = "" + source.currentSnapshot().snapshotId();
  Snapshot mine = copy.currentSnapshot();
  while (mine != null && !mine.summary().containsKey("copied-through")) {
    mine = mine.parentId() == null ? null : copy.snapshot(mine.parentId());
  }
  String last = mine == null ? null : mine.summary().get("copied-through");
  if (end.equals(last)) {
    return;
  }
  AppendFiles append = copy.newFastAppend().set("copied-through", end);
  boolean any = false;
  try (var tasks = last == null
      ? source.newScan().planFiles()
      : source.newIncrementalAppendScan().fromSnapshotExclusive(Long.parseLong(last)).planFiles()) {
    for (FileScanTask task : tasks) {
      append.appendFile(Rows.write(copy, "copied", rowsOf(source, task.file())));
      any = true;
    }
  }
  if (any) {
    append.commit();
  }
}
