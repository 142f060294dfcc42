// diagnosis: lost-rows
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) {
  Set<String> seen = new HashSet<>();
  for (Snapshot snapshot : table.snapshots()) {
    String batch = snapshot.summary().get("batch-id");
    if (batch != null && !seen.add(batch)) {
      table.manageSnapshots().rollbackTo(snapshot.parentId()).commit();
      return;
    }
  }
}
