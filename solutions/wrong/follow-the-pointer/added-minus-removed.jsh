// diagnosis: missing-files
// Model-labelled: It misses a file that was removed and then added again.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

Set<String> filesInUse(Table table) throws IOException {
  Set<String> files = new TreeSet<>();
  TableMetadata metadata = ((HasTableOperations) table).operations().refresh();
  files.add(metadata.metadataFileLocation());
  Snapshot current = metadata.currentSnapshot();
  if (current == null) {
    return files;
  }
  files.add(current.manifestListLocation());
  for (ManifestFile manifest : current.allManifests(table.io())) {
    files.add(manifest.path());
  }
  Set<String> removed = new HashSet<>();
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    var changes = SnapshotChanges.builderFor(table).snapshot(snapshot).build();
    changes.addedDataFiles().forEach(file -> files.add(file.location()));
    changes.removedDataFiles().forEach(file -> removed.add(file.location()));
  }
  files.removeAll(removed);
  return files;
}
