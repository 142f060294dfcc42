import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

// Lists the old files first, and strikes off each one that the tidied table turns out to need.
void reclaim(Table table, long snapshotsBefore, int keepLast, long filesBefore) throws IOException {
  Set<String> waste = new HashSet<>();
  for (FileInfo file : ((SupportsPrefixOperations) table.io()).listPrefix(table.location() + "/")) {
    if (file.createdAtMillis() < filesBefore) {
      waste.add(file.location());
    }
  }

  table.expireSnapshots().retainLast(keepLast).expireOlderThan(snapshotsBefore).commit();
  table.updateProperties().set(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true").commit();
  table.updateProperties().set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "2").commit();

  waste.removeAll(ReachableFileUtil.metadataFileLocations(table, false));
  waste.removeAll(ReachableFileUtil.statisticsFilesLocations(table));
  waste.removeAll(ReachableFileUtil.manifestListLocations(table));
  for (Snapshot snapshot : table.snapshots()) {
    snapshot.allManifests(table.io()).forEach(manifest -> waste.remove(manifest.path()));
    try (var tasks = table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
      tasks.forEach(task -> waste.remove(task.file().location()));
    }
    // A scan names only the delete files that still apply to something, and the table lists more.
    for (ManifestFile manifest : snapshot.deleteManifests(table.io())) {
      try (var deletes = ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
        deletes.forEach(file -> waste.remove(file.location()));
      }
    }
  }
  waste.forEach(table.io()::deleteFile);
}
