// diagnosis: lost-later
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

void restoreOrders(Table orders, Table ledger) {
  var ancestors = org.apache.iceberg.util.SnapshotUtil.currentAncestorIds(orders);
  long deadEnd = 0;
  for (Snapshot snapshot : orders.snapshots()) {
    if (!ancestors.contains(snapshot.snapshotId())) deadEnd = snapshot.snapshotId();
  }
  orders.manageSnapshots().setCurrentSnapshot(deadEnd).commit();
}
