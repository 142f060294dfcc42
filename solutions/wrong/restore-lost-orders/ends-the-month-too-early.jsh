// diagnosis: still-missing
// Model-labelled: it takes midnight on the last day for the month's end, and leaves that day's orders out.
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

String monthOf(Record order) {
  return order.getField("ordered_at").toString().substring(0, 7);
}

boolean isInTime(Record order) {
  var end = java.time.YearMonth.parse(monthOf(order)).atEndOfMonth().atStartOfDay();
  return !((java.time.LocalDateTime) order.getField("ordered_at")).isAfter(end);
}

void restoreOrders(Table orders, Table ledger) {
  var missing = new HashSet<Object>();
  Rows.read(ledger).forEach(line -> missing.add(line.getField("month")));
  Rows.read(orders).forEach(order -> missing.remove(monthOf(order)));

  var lost = new ArrayList<Record>();
  for (Snapshot snapshot : orders.snapshots()) {
    var scan = IcebergGenerics.read(orders).useSnapshot(snapshot.snapshotId());
    var found = Rows.read(scan.build()).stream().
        filter(order -> missing.contains(monthOf(order)) && isInTime(order)).toList();
    lost.addAll(found);
    found.forEach(order -> missing.remove(monthOf(order)));
  }
  if (!lost.isEmpty()) {
    orders.newAppend().appendFile(Rows.write(orders, "restored", lost)).commit();
  }
}
