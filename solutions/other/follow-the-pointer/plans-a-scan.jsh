import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

Set<String> filesInUse(Table table) throws IOException {
  TableMetadata metadata = ((HasTableOperations) table).operations().current();
  var files = new HashSet<>(List.of(metadata.metadataFileLocation()));
  try (var tasks = table.newScan().planFiles()) {
    tasks.forEach(task -> files.add(task.file().location()));
  }
  Optional.ofNullable(metadata.currentSnapshot()).ifPresent(snapshot -> {
    files.add(snapshot.manifestListLocation());
    snapshot.dataManifests(table.io()).forEach(manifest -> files.add(manifest.path()));
  });
  return files;
}
