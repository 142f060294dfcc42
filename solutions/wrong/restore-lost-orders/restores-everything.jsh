// diagnosis: failed-month-back
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

void restoreOrders(Table orders, Table ledger) {
  var lost = new LinkedHashSet<Record>();
  for (Snapshot snapshot : orders.snapshots()) {
    var scan = IcebergGenerics.read(orders).useSnapshot(snapshot.snapshotId());
    lost.addAll(Rows.read(scan.build()));
  }
  lost.removeAll(Rows.read(orders));
  if (!lost.isEmpty()) Rows.append(orders, "restored", lost);
}
