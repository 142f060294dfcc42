// diagnosis: unused-files
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

String pointerOf(Table table) {
  return ((HasTableOperations) table).operations().current().metadataFileLocation();
}

Set<String> filesInUse(Table table) throws IOException {
  var files = new TreeSet<>(List.of(pointerOf(table)));
  for (Snapshot snapshot : table.snapshots()) {
    files.add(snapshot.manifestListLocation());
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      files.add(manifest.path());
      try (var entries = ManifestFiles.read(manifest, table.io(), table.specs())) {
        entries.forEach(file -> files.add(file.location()));
      }
    }
  }
  return files;
}
