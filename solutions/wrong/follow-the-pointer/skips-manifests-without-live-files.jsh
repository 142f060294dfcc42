// diagnosis: missing-files
// Model-labelled: It leaves out a listed manifest that has only removed files.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;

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
    if (!manifest.hasAddedFiles() && !manifest.hasExistingFiles()) {
      continue;
    }
    files.add(manifest.path());
    try (var reader = ManifestFiles.read(manifest, table.io(), table.specs())) {
      reader.forEach(file -> files.add(file.location()));
    }
  }
  return files;
}
