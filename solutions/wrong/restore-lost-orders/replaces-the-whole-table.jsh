// diagnosis: lost-rival
// Model-labelled: its overwrite of everything also removes a month that is loaded meanwhile.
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
    var found = Rows.read(scan.build()).stream().
        filter(order -> missing.contains(monthOf(order))).toList();
    lost.addAll(found);
    found.forEach(order -> missing.remove(monthOf(order)));
  }
  if (!lost.isEmpty()) {
    lost.addAll(Rows.read(orders));
    orders.newOverwrite().
        overwriteByRowFilter(org.apache.iceberg.expressions.Expressions.alwaysTrue()).
        addFile(Rows.write(orders, "restored", lost)).commit();
  }
}
