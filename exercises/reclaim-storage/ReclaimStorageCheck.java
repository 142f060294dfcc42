import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.snapshotsOf;
import static workbook.check.Tables.valuesOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.NioFileIO;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class ReclaimStorageCheck {
  private final List<Long> history = new ArrayList<>();
  private final List<String> young = new ArrayList<>();
  private Answer answer;
  private Catalog catalog;
  private Random random;
  private Table table;
  private long filesBefore;

  @BeforeEach
  void overwriteTheTableSeveralTimes(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    filesBefore = System.currentTimeMillis() - Duration.ofDays(1 + random.nextInt(9)).toMillis();
    for (int month = 5 + random.nextInt(2); month > 0; month--) {
      OverwriteFiles overwrite = table.newOverwrite().addFile(write(month));
      Rows.files(table).forEach(overwrite::deleteFile);
      overwrite.commit();
      Snapshot snapshot = table.currentSnapshot();
      history.add(snapshot.snapshotId());
      // A cutoff must be able to fall between any two snapshots.
      while (System.currentTimeMillis() <= snapshot.timestampMillis()) {
        Thread.onSpinWait();
      }
    }
  }

  @Test
  void expiresByAge() throws IOException {
    int firstKept = 1 + random.nextInt(2);

    Table now = reclaim(table.snapshot(history.get(firstKept)).timestampMillis(), 1);

    assertKept(now, history.subList(firstKept, history.size()));
  }

  @Test
  void keepsTheLastFewAndTheTaggedOne() throws IOException {
    int keepLast = 2 + random.nextInt(2);
    table.manageSnapshots().createTag("audited", history.get(0)).commit();
    List<Long> kept = new ArrayList<>(history.subList(history.size() - keepLast, history.size()));
    kept.add(history.get(0));

    assertKept(reclaim(System.currentTimeMillis(), keepLast), kept);
  }

  @Test
  @Points(2)
  void keepsTheMetadataFilesFew() throws IOException {
    Table now = reclaim(System.currentTimeMillis(), 1);

    assertThat(metadataFiles())
        .as(diagnosis("metadata-left", "Expiry deletes no metadata file. Two properties do."))
        .hasSizeLessThanOrEqualTo(4);
    for (int commit = 1; commit <= 4; commit++) {
      now.updateProperties().set("comment", "commit " + commit).commit();
    }
    assertThat(metadataFiles())
        .as(
            diagnosis(
                "metadata-grows",
                "Four commits later they are piling up again. One property keeps the log short, and another deletes what drops out of it."))
        .hasSizeLessThanOrEqualTo(4);
  }

  @Test
  @Points(2)
  void removesOrphansAndNothingElse() throws IOException {
    write(7);
    // Shortening the log makes the table forget metadata files, which no commit will delete.
    table.updateProperties().set("write.metadata.previous-versions-max", "2").commit();
    cancel(101);
    addStatistics();
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "delete-manifest",
            "This table has a manifest of delete files, which ManifestFiles.read cannot open."));

    Table now = reclaim(System.currentTimeMillis(), 2);

    Set<String> waste = new HashSet<>(folder());
    waste.removeAll(ReachableFileUtil.metadataFileLocations(now, false));
    needs(now).values().forEach(waste::removeAll);
    assertThat(waste.stream().map(Show::name).sorted().toList())
        .as(
            diagnosis(
                "orphans-left",
                "Nothing needs these files. Expiry finds only what a snapshot refers to, and a commit only the metadata files in the log."))
        .isEmpty();
  }

  @Test
  @Points(2)
  void sparesTheWritersThatAreAtWork() throws IOException {
    DataFile underWay = write(8);
    young.add(underWay.location());
    answer.beforeCommits(1, n -> Rows.append(table, "rival", Shop.orders("2026-09", 1)));

    Table now = reclaim(System.currentTimeMillis(), 1);

    assertThat(folder())
        .as(diagnosis("deleted-young", "You deleted a file whose writer was about to commit it."))
        .contains(underWay.location());
    now.newAppend().appendFile(underWay).commit();
    assertThat(valuesOf(now, "order_id"))
        .as(diagnosis("changed-rows", "The table should have its own and both writers' orders."))
        .containsExactly(101L, 102L, 801L, 802L, 901L);
  }

  private DataFile write(int month) {
    return Rows.write(table, "month-" + month, Shop.orders("2026-0" + month, 2));
  }

  private void cancel(long order) throws IOException {
    Schema key = table.schema().select("order_id");
    String location = table.locationProvider().newDataLocation("cancel.parquet");
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {key.findField("order_id").fieldId()})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(
                EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location)),
                table.spec(),
                null);
    try (writer) {
      writer.write(Rows.of(key, order));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  private void addStatistics() throws IOException {
    String location = table.location() + "/metadata/orders.stats";
    PuffinWriter writer = Puffin.write(table.io().newOutputFile(location)).build();
    writer.close();
    long snapshot = table.currentSnapshot().snapshotId();
    table
        .updateStatistics()
        .setStatistics(
            new GenericStatisticsFile(
                snapshot, location, writer.fileSize(), writer.footerSize(), List.of()))
        .commit();
  }

  /** Dates the files, calls the answer, and sees that what remains of the table is whole. */
  private Table reclaim(long snapshotsBefore, int keepLast) throws IOException {
    for (String file : folder()) {
      long millis = filesBefore + (young.contains(file) ? 60_000 : -60_000);
      Files.setLastModifiedTime(NioFileIO.path(file), FileTime.fromMillis(millis));
    }
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    Map<Long, Set<String>> needs = needs(table);
    long current = table.currentSnapshot().snapshotId();

    answer.call("reclaim", table, snapshotsBefore, keepLast, filesBefore);

    Table now = baseline.assertSameTable();
    Set<String> missing = new HashSet<>(ReachableFileUtil.metadataFileLocations(now, false));
    snapshotsOf(now).forEach(id -> missing.addAll(needs.getOrDefault(id, Set.of())));
    folder().forEach(missing::remove);
    assertThat(missing.stream().map(Show::name).sorted().toList())
        .as(
            diagnosis(
                "deleted-live",
                "The table still uses these files. Walk every snapshot, and remember delete files, statistics files and the log of metadata files."))
        .isEmpty();
    assertThat(List.of(now.currentSnapshot().snapshotId(), parentOf(now)))
        .as(diagnosis("changed-rows", "Tidying up should leave main where the writers put it."))
        .contains(current);
    return now;
  }

  private static long parentOf(Table table) {
    Long parent = table.currentSnapshot().parentId();
    return parent == null ? -1 : parent;
  }

  private static void assertKept(Table now, List<Long> kept) {
    assertThat(snapshotsOf(now))
        .as(
            diagnosis(
                "expired-too-much",
                "A snapshot must stay if it is young, or among the last keepLast, or tagged."))
        .containsAll(kept);
    assertThat(snapshotsOf(now))
        .as(
            diagnosis(
                "not-expired",
                "Old snapshots are still there. retainLast is only a floor, and the default age is five days."))
        .isSubsetOf(kept);
  }

  /** The files that each snapshot needs. */
  private static Map<Long, Set<String>> needs(Table table) throws IOException {
    Map<Long, Set<String>> needs = new HashMap<>();
    for (Snapshot snapshot : table.snapshots()) {
      long id = snapshot.snapshotId();
      Set<String> files =
          new HashSet<>(ReachableFileUtil.statisticsFilesLocationsForSnapshots(table, Set.of(id)));
      files.add(snapshot.manifestListLocation());
      snapshot.allManifests(table.io()).forEach(manifest -> files.add(manifest.path()));
      try (CloseableIterable<FileScanTask> tasks = table.newScan().useSnapshot(id).planFiles()) {
        for (FileScanTask task : tasks) {
          files.add(task.file().location());
          task.deletes().forEach(deletes -> files.add(deletes.location()));
        }
      }
      needs.put(id, files);
    }
    return needs;
  }

  private List<String> metadataFiles() {
    return folder().stream().filter(file -> file.endsWith(".json")).map(Show::name).toList();
  }

  private List<String> folder() {
    return new NioFileIO().listPrefix(table.location()).stream().map(FileInfo::location).toList();
  }
}
