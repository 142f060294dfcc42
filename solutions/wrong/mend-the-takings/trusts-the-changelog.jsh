// diagnosis: delete-files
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
  try (var tasks = table.newIncrementalChangelogScan().fromSnapshotExclusive(checkpoint).planFiles()) {
    for (ChangelogScanTask task : tasks) {
      long sum = Rows.sum(rowsOf(table, (DataFile) ((ContentScanTask<?>) task).file()), "amount_cents");
      cents += task.operation() == ChangelogOperation.INSERT ? sum : -sum;
    }
  } catch (IllegalArgumentException e) {
    return Rows.sum(Rows.read(table), "amount_cents");
  }
  return cents;
}
