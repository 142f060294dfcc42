import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) {
  var scan = IcebergGenerics.read(table).select("amount_cents").useSnapshot(snapshotId);
  return Rows.read(scan.build()).stream().mapToLong(row -> (Long) row.get(0)).sum();
}
