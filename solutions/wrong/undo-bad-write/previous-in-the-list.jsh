// diagnosis: extra-orders
// Model-labelled: The snapshot that was made before the bad one need not be its parent.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

Snapshot lastOverwrite(Table table) {
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    if (snapshot.operation().equals("overwrite")) {
      return snapshot;
    }
  }
  throw new IllegalStateException("The table has no overwrite to undo");
}

Map<String, DataFile> filesOf(Table table, long snapshotId) throws IOException {
  var files = new HashMap<String, DataFile>();
  try (var tasks = table.newScan().useSnapshot(snapshotId).planFiles()) {
    tasks.forEach(task -> files.put(task.file().location(), task.file()));
  }
  return files;
}

void undoBadWrite(Table orders) throws IOException {
  Snapshot bad = lastOverwrite(orders);

  var later = filesOf(orders, orders.currentSnapshot().snapshotId());
  later.keySet().removeAll(filesOf(orders, bad.snapshotId()).keySet());

  List<Long> ids = new ArrayList<>();
  orders.snapshots().forEach(snapshot -> ids.add(snapshot.snapshotId()));
  orders.manageSnapshots().setCurrentSnapshot(ids.get(ids.indexOf(bad.snapshotId()) - 1)).commit();

  if (!later.isEmpty()) {
    AppendFiles again = orders.newAppend();
    later.values().forEach(again::appendFile);
    again.commit();
  }
}
