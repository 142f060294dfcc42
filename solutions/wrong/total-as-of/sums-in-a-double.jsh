// diagnosis: wrong-total
// Model-labelled: A double cannot hold every long.
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) throws IOException {
  double cents = 0;
  try (var rows = IcebergGenerics.read(table).useSnapshot(snapshotId).build()) {
    for (Record row : rows) {
      cents += (Long) row.getField("amount_cents");
    }
  }
  return (long) cents;
}
