// diagnosis: several-commits
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) {
  List<Snapshot> history = new ArrayList<>();
  SnapshotUtil.currentAncestors(table).forEach(history::add);
  Collections.reverse(history);

  Set<String> seen = new HashSet<>();
  List<DataFile> repeats = new ArrayList<>();
  for (Snapshot snapshot : history) {
    String batch = snapshot.summary().get("batch-id");
    if (batch != null && !seen.add(batch)) {
      SnapshotChanges.builderFor(table).snapshot(snapshot).build().
          addedDataFiles().forEach(repeats::add);
    }
  }

  repeats.forEach(file -> table.newDelete().deleteFile(file).commit());
}
