// diagnosis: doubled
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

String monthOf(Record order) {
  return order.getField("ordered_at").toString().substring(0, 7);
}

void restoreOrders(Table orders, Table ledger) {
  var missing = new HashSet<Object>();
  Rows.read(ledger).forEach(line -> missing.add(line.getField("month")));
  Rows.read(orders).forEach(order -> missing.remove(monthOf(order)));
  var lost = new ArrayList<Record>();
  for (Snapshot snapshot : orders.snapshots()) {
    var scan = IcebergGenerics.read(orders).useSnapshot(snapshot.snapshotId());
    for (Record order : Rows.read(scan.build())) {
      if (missing.contains(monthOf(order))) lost.add(order);
    }
  }
  if (!lost.isEmpty()) Rows.append(orders, "restored", lost);
}
