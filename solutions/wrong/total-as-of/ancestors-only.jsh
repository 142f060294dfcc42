// diagnosis: rolled-back
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) {
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    if (snapshot.snapshotId() == snapshotId) {
      var scan = IcebergGenerics.read(table).useSnapshot(snapshotId).build();
      return Rows.sum(Rows.read(scan), "amount_cents");
    }
  }
  return 0;
}
