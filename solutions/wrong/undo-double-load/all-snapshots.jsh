// diagnosis: counted-rolled-back
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) {
  Iterable<Snapshot> history = table.snapshots();

  Set<String> seen = new HashSet<>();
  List<DataFile> repeats = new ArrayList<>();
  for (Snapshot snapshot : history) {
    String batch = snapshot.summary().get("batch-id");
    if (batch != null && !seen.add(batch)) {
      SnapshotChanges.builderFor(table).snapshot(snapshot).build().
          addedDataFiles().forEach(repeats::add);
    }
  }

  if (!repeats.isEmpty()) {
    DeleteFiles delete = table.newDelete();
    repeats.forEach(delete::deleteFile);
    delete.commit();
  }
}
