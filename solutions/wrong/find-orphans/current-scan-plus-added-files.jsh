// diagnosis: named-history
// Model-labelled: it misses a file that only an older snapshot reads, once the snapshot that added it is expired.
import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

Set<String> findOrphans(Table table, long olderThanMillis) throws IOException {
  table.refresh();
  Set<String> used = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
  try (var tasks = table.newScan().planFiles()) {
    tasks.forEach(task -> used.add(task.file().location()));
  }
  for (Snapshot snapshot : table.snapshots()) {
    used.add(snapshot.manifestListLocation());
    snapshot.allManifests(table.io()).forEach(manifest -> used.add(manifest.path()));
    snapshot.addedDataFiles(table.io()).forEach(file -> used.add(file.location()));
  }
  Set<String> orphans = new HashSet<>();
  for (FileInfo file : ((SupportsPrefixOperations) table.io()).listPrefix(table.location() + "/")) {
    if (file.createdAtMillis() < olderThanMillis && !used.contains(file.location())) {
      orphans.add(file.location());
    }
  }
  return orphans;
}
