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

// One commit, so that no reader sees the table without the later orders.
void undoBadWrite(Table orders) throws IOException {
  Snapshot bad = lastOverwrite(orders);
  OverwriteFiles undo = orders.newOverwrite();
  filesOf(orders, bad.snapshotId()).values().forEach(undo::deleteFile);
  filesOf(orders, bad.parentId()).values().forEach(undo::addFile);
  undo.commit();
}
