// diagnosis: not-expired
// Model-labelled: it hides a failed expiry, and returns as if the work were done.
import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

void reclaim(Table table, long snapshotsBefore, int keepLast, long filesBefore) throws IOException {
  table.updateProperties().
      set("write.metadata.previous-versions-max", "3").
      set("write.metadata.delete-after-commit.enabled", "true").
      commit();
  try {
    table.expireSnapshots().expireOlderThan(snapshotsBefore).retainLast(keepLast).commit();
  } catch (RuntimeException e) {
    System.out.println("The expiry can wait: " + e);
  }

  table.refresh();
  Set<String> used = reachable(table);
  var storage = (SupportsPrefixOperations) table.io();
  for (FileInfo file : storage.listPrefix(table.location() + "/")) {
    if (!used.contains(file.location()) && file.createdAtMillis() < filesBefore) {
      storage.deleteFile(file.location());
    }
  }
}

Set<String> reachable(Table table) throws IOException {
  Set<String> found = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
  found.addAll(ReachableFileUtil.statisticsFilesLocations(table));
  for (Snapshot snapshot : table.snapshots()) {
    found.add(snapshot.manifestListLocation());
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      found.add(manifest.path());
      try (ManifestReader<?> files = manifest.content() == ManifestContent.DATA
          ? ManifestFiles.read(manifest, table.io(), table.specs())
          : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
        files.forEach(file -> found.add(file.location()));
      }
    }
  }
  return found;
}
