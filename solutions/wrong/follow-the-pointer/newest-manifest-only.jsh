// diagnosis: missing-files
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

String pointerOf(Table table) {
  return ((HasTableOperations) table).operations().current().metadataFileLocation();
}

Set<String> filesInUse(Table table) throws IOException {
  Snapshot current = table.currentSnapshot();
  ManifestFile manifest = current.allManifests(table.io()).get(0);
  var files = new TreeSet<>(
      List.of(pointerOf(table), current.manifestListLocation(), manifest.path()));
  try (var entries = ManifestFiles.read(manifest, table.io(), table.specs())) {
    entries.forEach(file -> files.add(file.location()));
  }
  return files;
}
