package workbook.record;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table's metadata tree at one moment. Ids are text, so that aliases can stand in for them. */
public record TableState(
    String table,
    String location,
    int formatVersion,
    int schemaId,
    List<String> columns,
    @Nullable String currentSnapshot,
    List<SnapshotState> snapshots,
    List<Ref> refs,
    List<String> snapshotLog) {

  /** A stored transcript may have no log. */
  public TableState {
    snapshotLog = snapshotLog == null ? List.of() : snapshotLog;
  }

  /** A snapshot, with the manifest list that it points to. */
  public record SnapshotState(
      String id,
      @Nullable String parent,
      long sequenceNumber,
      String operation,
      String manifestList,
      List<Manifest> manifests) {}

  /** A manifest, with the files that are live in it. */
  public record Manifest(String name, boolean deletes, List<FileEntry> files) {}

  /**
   * A data file, or a file of deletes.
   *
   * @param content data, position deletes, equality deletes or deletion vector
   * @param appliesTo the one data file that these deletes are for, or empty
   */
  public record FileEntry(
      String name, String content, long rows, String partition, String appliesTo) {}

  public record Ref(String name, boolean branch, String snapshot) {}

  public String metadataFile() {
    return fileName(location);
  }

  public Optional<SnapshotState> current() {
    return snapshots.stream().filter(s -> s.id().equals(currentSnapshot)).findFirst();
  }

  /** The table as a reader of one snapshot sees it. */
  TableState only(@Nullable String snapshot) {
    List<SnapshotState> one = snapshots.stream().filter(s -> s.id().equals(snapshot)).toList();
    return new TableState(
        table, location, formatVersion, schemaId, columns, snapshot, one, refs, List.of());
  }

  public static String fileName(@Nullable String location) {
    return location == null ? "" : location.substring(location.lastIndexOf('/') + 1);
  }
}
