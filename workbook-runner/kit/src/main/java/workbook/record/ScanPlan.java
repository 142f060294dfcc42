package workbook.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.io.CloseableIterable;

/**
 * What a scan would open, and what it would prune.
 *
 * @param state the table, with only the scanned snapshot, which stands as the current one
 * @param manifests the names of the manifests that planning opens
 * @param files the data and delete files that a reader opens
 */
public record ScanPlan(TableState state, List<String> manifests, List<TableState.FileEntry> files) {

  /** The {@code table} is the scanned table's tree. */
  public static ScanPlan of(TableScan scan, TableState table) {
    Snapshot snapshot = scan.snapshot();
    if (snapshot == null) {
      return new ScanPlan(table.only(null), List.of(), List.of());
    }
    Map<Integer, PartitionSpec> specs = scan.table().specs();
    List<String> manifests = new ArrayList<>();
    for (ManifestFile manifest : snapshot.allManifests(scan.table().io())) {
      // Planning reports how many manifests it skipped, but not which. This is its own test.
      ManifestEvaluator evaluator =
          ManifestEvaluator.forRowFilter(
              scan.filter(), specs.get(manifest.partitionSpecId()), scan.isCaseSensitive());
      if ((manifest.hasAddedFiles() || manifest.hasExistingFiles()) && evaluator.eval(manifest)) {
        manifests.add(TableState.fileName(manifest.path()));
      }
    }
    List<TableState.FileEntry> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
      for (FileScanTask task : tasks) {
        files.add(MetadataTreeReader.entry(task.file(), task.spec()));
        task.deletes()
            .forEach(
                file ->
                    files.add(
                        MetadataTreeReader.entry(file, requireNonNull(specs.get(file.specId())))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new ScanPlan(
        table.only(Long.toString(snapshot.snapshotId())), manifests, sorted(files.stream()));
  }

  /** The plan that an event records, if it is of that kind. */
  public static Optional<ScanPlan> in(Event event) {
    return event.detailAs(Event.Kind.PLAN, ScanPlan.class);
  }

  /** Each file of the snapshot, and whether it is read. */
  public Grid grid() {
    Stream<TableState.FileEntry> all =
        state.snapshots().stream()
            .flatMap(snapshot -> snapshot.manifests().stream())
            .flatMap(manifest -> manifest.files().stream());
    return Grid.of(
        List.of("file", "partition", "rows", "scan"),
        sorted(all).stream()
            .map(
                file ->
                    List.of(
                        file.name(),
                        file.partition(),
                        file.rows(),
                        files.contains(file) ? "read" : "pruned"))
            .toList());
  }

  private static List<TableState.FileEntry> sorted(Stream<TableState.FileEntry> files) {
    return files
        .distinct()
        .sorted(
            Comparator.comparing(TableState.FileEntry::partition)
                .thenComparing(TableState.FileEntry::name)
                .thenComparing(TableState.FileEntry::appliesTo))
        .toList();
  }
}
