import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

Map<String, DataFile> filesAt(Table table, long snapshotId) throws IOException {
  Map<String, DataFile> files = new HashMap<>();
  try (var tasks = table.newScan().useSnapshot(snapshotId).planFiles()) {
    tasks.forEach(task -> files.put(task.file().location(), task.file()));
  }
  return files;
}

void undoRepeats(Table table) throws IOException {
  Map<String, Snapshot> later = new HashMap<>();
  OverwriteFiles repair = null;
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    String batch = snapshot.summary().get("batch-id");
    Snapshot repeat = batch == null ? null : later.put(batch, snapshot);
    if (repeat != null) {
      var added = filesAt(table, repeat.snapshotId());
      added.keySet().removeAll(filesAt(table, repeat.parentId()).keySet());
      if (repair == null) repair = table.newOverwrite();
      added.values().forEach(repair::deleteFile);
    }
  }
  if (repair != null) repair.commit();
}
