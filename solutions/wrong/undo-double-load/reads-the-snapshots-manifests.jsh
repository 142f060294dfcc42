// diagnosis: lost-rows
// Model-labelled: a manifest that a snapshot wrote can also list older files, once manifests are merged.
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) throws IOException {
  List<Snapshot> history = new ArrayList<>();
  SnapshotUtil.currentAncestors(table).forEach(history::add);
  Collections.reverse(history);

  Set<String> seen = new HashSet<>();
  List<DataFile> repeats = new ArrayList<>();
  for (Snapshot snapshot : history) {
    String batch = snapshot.summary().get("batch-id");
    if (batch != null && !seen.add(batch)) {
      for (ManifestFile manifest : snapshot.dataManifests(table.io())) {
        if (manifest.snapshotId() == snapshot.snapshotId()) {
          try (var files = ManifestFiles.read(manifest, table.io(), table.specs())) {
            files.forEach(file -> repeats.add(file.copy()));
          }
        }
      }
    }
  }

  if (!repeats.isEmpty()) {
    DeleteFiles delete = table.newDelete();
    repeats.forEach(delete::deleteFile);
    delete.commit();
  }
}
