import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

Set<String> findOrphans(Table table, long olderThanMillis) throws IOException {
  table.refresh();
  Set<String> left = new HashSet<>();
  ((SupportsPrefixOperations) table.io()).listPrefix(table.location() + "/").forEach(file -> {
    if (file.createdAtMillis() < olderThanMillis) left.add(file.location());
  });
  TableMetadata metadata = ((HasTableOperations) table).operations().current();
  left.remove(metadata.metadataFileLocation());
  metadata.previousFiles().forEach(entry -> left.remove(entry.file()));
  left.removeAll(ReachableFileUtil.manifestListLocations(table));
  for (Snapshot snapshot : metadata.snapshots()) {
    snapshot.dataManifests(table.io()).forEach(manifest -> left.remove(manifest.path()));
    try (var tasks = table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
      tasks.forEach(task -> left.remove(task.file().location()));
    }
  }
  return left;
}
