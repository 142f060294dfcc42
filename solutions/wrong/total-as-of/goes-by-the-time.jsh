// diagnosis: rolled-back
// Model-labelled: A time finds only a snapshot that was current then.
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) throws IOException {
  long cents = 0;
  long time = table.snapshot(snapshotId).timestampMillis();
  try (var rows = IcebergGenerics.read(table).asOfTime(time).build()) {
    for (Record row : rows) {
      cents += (Long) row.getField("amount_cents");
    }
  }
  return cents;
}
