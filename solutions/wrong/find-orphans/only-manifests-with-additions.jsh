// diagnosis: named-history
// Model-labelled: it skips manifests that add nothing, and so misses files whose first snapshot was expired.
import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

Set<String> findOrphans(Table table, long olderThanMillis) throws IOException {
  Set<String> orphans = new TreeSet<>();
  String folder = table.location().replaceAll("/+$", "") + "/";
  for (FileInfo file : ((SupportsPrefixOperations) table.io()).listPrefix(folder)) {
    if (file.createdAtMillis() < olderThanMillis) orphans.add(file.location());
  }
  TableMetadata now = ((HasTableOperations) table).operations().refresh();
  orphans.remove(now.metadataFileLocation());
  now.previousFiles().forEach(entry -> orphans.remove(entry.file()));
  for (Snapshot snapshot : now.snapshots()) {
    orphans.remove(snapshot.manifestListLocation());
    snapshot.allManifests(table.io()).forEach(manifest -> orphans.remove(manifest.path()));
    for (ManifestFile manifest : snapshot.dataManifests(table.io())) {
      if (!manifest.hasAddedFiles()) continue;  // every file was added by some manifest
      try (var files = ManifestFiles.read(manifest, table.io(), now.specsById())) {
        files.forEach(file -> orphans.remove(file.location()));
      }
    }
  }
  return Collections.unmodifiableSet(orphans);
}
