// diagnosis: missing-files
// Model-labelled: After a rollback, the newest snapshot is not the current one.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

String pointerOf(Table table) {
  return ((HasTableOperations) table).operations().current().metadataFileLocation();
}

Set<String> filesInUse(Table table) throws IOException {
  Set<String> files = new TreeSet<>();
  files.add(pointerOf(table));

  Snapshot current = null;
  for (Snapshot snapshot : table.snapshots()) {
    current = snapshot;
  }
  if (current == null) {
    return files;
  }
  files.add(current.manifestListLocation());

  for (ManifestFile manifest : current.allManifests(table.io())) {
    files.add(manifest.path());
    try (var entries = ManifestFiles.read(manifest, table.io(), table.specs())) {
      entries.forEach(file -> files.add(file.location()));
    }
  }
  return files;
}
