// diagnosis: metadata-grows
// Model-labelled: it takes a short log as proof that deleting is on too.
import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

void reclaim(Table table, long snapshotsBefore, int keepLast, long filesBefore) throws IOException {
  if (!"3".equals(table.properties().get("write.metadata.previous-versions-max"))) {
    table.updateProperties().
        set("write.metadata.previous-versions-max", "3").
        set("write.metadata.delete-after-commit.enabled", "true").
        commit();
  }
  table.expireSnapshots().expireOlderThan(snapshotsBefore).retainLast(keepLast).commit();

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
