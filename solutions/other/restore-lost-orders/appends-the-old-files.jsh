import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

Map<String, DataFile> filesOf(TableScan scan, Table ledger) throws IOException {
  var files = new TreeMap<String, DataFile>();
  for (Record line : Rows.read(ledger)) {
    var month = java.time.YearMonth.parse((String) line.getField("month"));
    try (var tasks = scan.
        filter(org.apache.iceberg.expressions.Expressions.
            greaterThanOrEqual("ordered_at", month + "-01T00:00:00")).
        filter(org.apache.iceberg.expressions.Expressions.
            lessThan("ordered_at", month.plusMonths(1) + "-01T00:00:00")).
        includeColumnStats().planFiles()) {
      tasks.forEach(task -> files.put(month.toString(), task.file()));
    }
  }
  return files;
}

void restoreOrders(Table orders, Table ledger) throws IOException {
  var lost = new TreeMap<String, DataFile>();
  for (Snapshot snapshot : orders.snapshots()) {
    lost.putAll(filesOf(orders.newScan().useSnapshot(snapshot.snapshotId()), ledger));
  }
  lost.keySet().removeAll(filesOf(orders.newScan(), ledger).keySet());
  if (lost.isEmpty()) return;
  AppendFiles append = orders.newAppend();
  lost.values().forEach(append::appendFile);
  append.commit();
}
