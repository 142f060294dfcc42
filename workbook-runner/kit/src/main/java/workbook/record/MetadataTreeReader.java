package workbook.record;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;

/** Reads metadata trees. It keeps the files that it has read, since Iceberg never changes one. */
public final class MetadataTreeReader {
  private final Map<String, List<TableState.Manifest>> lists = new HashMap<>();
  private final Map<String, TableState.Manifest> manifests = new HashMap<>();

  public TableState read(String table, TableMetadata metadata, FileIO io) {
    Snapshot current = metadata.currentSnapshot();
    return new TableState(
        table,
        requireNonNullElse(metadata.metadataFileLocation(), "(not committed)"),
        metadata.formatVersion(),
        metadata.currentSchemaId(),
        metadata.schema().columns().stream().map(Types.NestedField::name).toList(),
        current == null ? null : Long.toString(current.snapshotId()),
        metadata.snapshots().stream()
            .map(snapshot -> snapshotState(snapshot, metadata, io))
            .toList(),
        new TreeMap<>(metadata.refs())
            .entrySet().stream().map(ref -> ref(ref.getKey(), ref.getValue())).toList(),
        metadata.snapshotLog().stream().map(entry -> Long.toString(entry.snapshotId())).toList());
  }

  private static TableState.Ref ref(String name, SnapshotRef ref) {
    return new TableState.Ref(name, ref.isBranch(), Long.toString(ref.snapshotId()));
  }

  private TableState.SnapshotState snapshotState(
      Snapshot snapshot, TableMetadata metadata, FileIO io) {
    return new TableState.SnapshotState(
        Long.toString(snapshot.snapshotId()),
        snapshot.parentId() == null ? null : snapshot.parentId().toString(),
        snapshot.sequenceNumber(),
        requireNonNullElse(snapshot.operation(), ""),
        TableState.fileName(snapshot.manifestListLocation()),
        lists.computeIfAbsent(
            snapshot.manifestListLocation(), unused -> manifests(snapshot, metadata, io)));
  }

  private List<TableState.Manifest> manifests(
      Snapshot snapshot, TableMetadata metadata, FileIO io) {
    try {
      return snapshot.allManifests(io).stream()
          .map(m -> manifests.computeIfAbsent(m.path(), unused -> manifest(m, metadata, io)))
          .toList();
    } catch (NotFoundException e) {
      // Lessons damage tables on purpose; such a snapshot is drawn with nothing under it.
      return List.of();
    }
  }

  private static TableState.Manifest manifest(
      ManifestFile manifest, TableMetadata metadata, FileIO io) {
    boolean deletes = manifest.content() == ManifestContent.DELETES;
    List<TableState.FileEntry> entries = new ArrayList<>();
    try (ManifestReader<? extends ContentFile<?>> files =
        deletes
            ? ManifestFiles.readDeleteManifest(manifest, io, metadata.specsById())
            : ManifestFiles.read(manifest, io, metadata.specsById())) {
      files.forEach(file -> entries.add(entry(file, metadata.spec(file.specId()))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new TableState.Manifest(TableState.fileName(manifest.path()), deletes, entries);
  }

  static TableState.FileEntry entry(ContentFile<?> file, PartitionSpec spec) {
    return new TableState.FileEntry(
        TableState.fileName(file.location()),
        file.format() == FileFormat.PUFFIN
            ? "deletion vector"
            : file.content().name().toLowerCase(Locale.ROOT).replace('_', ' '),
        file.recordCount(),
        spec.partitionToPath(file.partition()),
        file instanceof DeleteFile delete ? TableState.fileName(delete.referencedDataFile()) : "");
  }
}
