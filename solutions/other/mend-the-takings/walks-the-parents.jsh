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
  long cents = centsThen;
  Long id = table.currentSnapshot().snapshotId();
  while (id == null || id != checkpoint) {
    Snapshot snapshot = id == null ? null : table.snapshot(id);
    if (snapshot == null || snapshot.operation().matches("overwrite|delete")) {
      return Rows.sum(Rows.read(table), "amount_cents");
    }
    try (var tasks = table.newIncrementalAppendScan().fromSnapshotInclusive(id).toSnapshot(id).planFiles()) {
      for (FileScanTask task : tasks) {
        cents += Rows.sum(rowsOf(table, task.file()), "amount_cents");
      }
    }
    id = snapshot.parentId();
  }
  return cents;
}
