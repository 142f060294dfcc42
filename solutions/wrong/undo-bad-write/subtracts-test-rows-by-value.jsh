// diagnosis: lost-later-orders
// Model-labelled: It loses a good order that equals a test order in every column.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void undoBadWrite(Table orders) throws IOException {
  orders.refresh();
  Snapshot bad = orders.currentSnapshot();
  while (!DataOperations.OVERWRITE.equals(bad.operation())) {
    bad = orders.snapshot(bad.parentId());
  }
  List<Record> test = Rows.read(IcebergGenerics.read(orders).useSnapshot(bad.snapshotId()).build());
  List<Record> good = new ArrayList<>(Rows.read(orders));
  good.removeAll(test);
  if (bad.parentId() != null) {
    good.addAll(Rows.read(IcebergGenerics.read(orders).useSnapshot(bad.parentId()).build()));
  }
  OverwriteFiles repair = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
  Rows.writeAll(orders, "repaired", good).forEach(repair::addFile);
  repair.commit();
}
