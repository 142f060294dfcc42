// diagnosis: no-current
// Model-labelled: A table with no current snapshot can still keep one on a branch.
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;

long totalAsOf(Table table, long snapshotId) throws IOException {
  table.refresh();
  if (table.currentSnapshot() == null) {
    return 0;
  }
  long total = 0;
  try (var rows = IcebergGenerics.read(table).useSnapshot(snapshotId).build()) {
    for (Record row : rows) {
      total += (Long) row.getField("amount_cents");
    }
  }
  return total;
}
