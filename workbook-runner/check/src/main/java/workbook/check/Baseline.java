package workbook.check;

import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;

/**
 * A table as it stood before an answer ran, to show afterwards that the answer did it no harm.
 *
 * @since 1.0
 */
public final class Baseline {
  private final Catalog catalog;
  private final TableIdentifier id;
  private final TableMetadata before;
  private final Set<String> files = new TreeSet<>();

  private Baseline(Catalog catalog, TableIdentifier id) {
    this.catalog = catalog;
    this.id = id;
    Table table = catalog.loadTable(id);
    this.before = ((HasTableOperations) table).operations().current();
    for (Snapshot snapshot : before.snapshots()) {
      files.add(snapshot.manifestListLocation());
      snapshot.allManifests(table.io()).forEach(manifest -> files.add(manifest.path()));
      try (CloseableIterable<FileScanTask> tasks =
          table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
        tasks.forEach(task -> files.add(task.file().location()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    // A table that the student is to repair may lack files from the start.
    files.removeIf(file -> !table.io().newInputFile(file).exists());
  }

  /** Notes the table's metadata and files as they are now. Call it before the answer runs. */
  public static Baseline of(Catalog catalog, TableIdentifier id) {
    return new Baseline(catalog, id);
  }

  /** Fails as {@code recreated-table} if the table is gone or another. Returns it as it is now. */
  public Table assertSameTable() {
    require(
        catalog.tableExists(id) && catalog.loadTable(id).uuid().toString().equals(before.uuid()),
        "recreated-table",
        id
            + " is no longer the table that it was. Dropping a table and creating it again loses its history, and all that others commit meanwhile.");
    return catalog.loadTable(id);
  }

  /**
   * Like {@link #assertSameTable}, and also fails as {@code lost-history} if an earlier snapshot,
   * or a file of one, is gone.
   */
  public Table assertHistoryKept() {
    Table table = assertSameTable();
    require(
        before.snapshots().stream().allMatch(old -> table.snapshot(old.snapshotId()) != null)
            && files.stream().allMatch(file -> table.io().newInputFile(file).exists()),
        "lost-history",
        "An earlier snapshot of "
            + id
            + " can no longer be read. Leave old snapshots and their files alone: readers may still be using them.");
    return table;
  }

  /**
   * Like {@link #assertHistoryKept}, and also fails as {@code changed-table} if anything was
   * committed.
   */
  public Table assertUnchanged() {
    Table table = assertHistoryKept();
    require(
        Tables.pointerOf(table).equals(before.metadataFileLocation()),
        "changed-table",
        "Your answer committed to "
            + id
            + ", and should have left it as it was. Every other reader sees a commit, even one that is undone a moment later.");
    return table;
  }

  private static void require(boolean holds, String id, String text) {
    assertThat(holds).as(diagnosis(id, text)).isTrue();
  }
}
