// diagnosis: not-expired
// Model-labelled: It skips the expiry if main is short, so old snapshots that are not on main stay.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.SupportsPrefixOperations;

Set<String> inUse(Table table) throws IOException {
  Set<String> found = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
  found.addAll(ReachableFileUtil.statisticsFilesLocations(table));
  for (Snapshot snapshot : table.snapshots()) {
    found.add(snapshot.manifestListLocation());
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      if (!found.add(manifest.path())) continue;
      try (ManifestReader<?> files = manifest.content() == ManifestContent.DATA
          ? ManifestFiles.read(manifest, table.io(), table.specs())
          : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
        files.forEach(file -> found.add(file.location()));
      }
    }
  }
  return found;
}

void reclaim(Table table, long snapshotsBefore, int keepLast, long filesBefore) throws IOException {
  table.refresh();
  if (SnapshotUtil.currentAncestorIds(table).size() > keepLast) {
    table.expireSnapshots().expireOlderThan(snapshotsBefore).retainLast(keepLast).
        deleteWith(location -> {}).commit();
  }
  table.updateProperties().
      set("write.metadata.previous-versions-max", "3").
      set("write.metadata.delete-after-commit.enabled", "true").
      commit();

  List<String> old = new ArrayList<>();
  for (FileInfo file : ((SupportsPrefixOperations) table.io()).listPrefix(table.location() + "/")) {
    if (file.createdAtMillis() < filesBefore) old.add(file.location());
  }
  table.refresh();
  Set<String> used = inUse(table);
  for (String location : old) {
    if (!used.contains(location)) table.io().deleteFile(location);
  }
}
