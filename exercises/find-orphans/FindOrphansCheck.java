import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.io.FileInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.NioFileIO;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class FindOrphansCheck {
  private static final String IN_USE =
      "The table uses these files. Follow every level: metadata files, earlier ones too, then manifest lists, manifests and data files.";

  private final List<String> orphans = new ArrayList<>();
  private Answer answer;
  private Catalog catalog;
  private Random random;
  private Table table;
  private long cutoff;

  @BeforeEach
  void createTheTable(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    cutoff = System.currentTimeMillis() - Duration.ofDays(1 + random.nextInt(9)).toMillis();
  }

  @Test
  void findsEachKindOfLeftover() throws IOException {
    append();
    orphans.addAll(unfinishedCommit());
    orphans.add(write().location());
    date(folder(), cutoff - 60_000);

    assertFound("named-live", IN_USE);
  }

  @Test
  @Points(2)
  void sparesWhatOtherSnapshotsNeed() throws IOException {
    append();
    orphans.addAll(unfinishedCommit());
    table.newOverwrite().deleteFile(Rows.files(table).get(0)).addFile(write()).commit();
    append();
    table.manageSnapshots().rollbackTo(table.currentSnapshot().parentId()).commit();
    date(folder(), cutoff - 60_000);

    assertFound(
        "named-history",
        "This table had an overwrite and a rollback, and it still keeps the snapshots that need these files. Walk all of table.snapshots().");
  }

  @Test
  @Points(2)
  void sparesAWriterThatMayBeAlive() throws IOException {
    append();
    orphans.add(write().location());
    date(folder(), cutoff - 60_000);
    date(unfinishedCommit(), cutoff + 60_000);

    assertFound(
        "named-young",
        "Files that are younger than olderThanMillis must stay. Nothing refers to them yet, but their writer may be about to commit.");
  }

  @Test
  void copesWithACrashInTheFirstCommit() throws IOException {
    orphans.addAll(unfinishedCommit());
    date(folder(), cutoff - 60_000);
    answer.ifItThrows(
        NullPointerException.class,
        diagnosis("no-snapshot", "This table has no snapshot yet, so currentSnapshot() is null."));

    assertFound("named-live", IN_USE);
  }

  private DataFile write() {
    return Rows.write(table, "orders-" + random.nextInt(1000), Shop.orders("2026-01"));
  }

  private void append() {
    table.newAppend().appendFile(write()).commit();
  }

  /** Does all of an append but the swap, and returns the four files that this leaves. */
  private List<String> unfinishedCommit() {
    List<String> before = folder();
    Snapshot snapshot = table.newAppend().appendFile(write()).apply();
    TableOperations operations = ((HasTableOperations) table).operations();
    TableMetadata base = operations.current();
    String name =
        "%05d-%s.metadata.json".formatted(base.previousFiles().size() + 1, UUID.randomUUID());
    TableMetadataParser.write(
        TableMetadata.buildFrom(base).setBranchSnapshot(snapshot, "main").build(),
        table.io().newOutputFile(operations.metadataFileLocation(name)));
    return folder().stream().filter(file -> !before.contains(file)).toList();
  }

  private List<String> folder() {
    return new NioFileIO().listPrefix(table.location()).stream().map(FileInfo::location).toList();
  }

  private static void date(List<String> files, long millis) throws IOException {
    for (String file : files) {
      Files.setLastModifiedTime(NioFileIO.path(file), FileTime.fromMillis(millis));
    }
  }

  private void assertFound(String tooMany, String advice) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    List<String> files = folder();

    Set<?> result = answer.call(Set.class, "findOrphans", table, cutoff);

    List<String> named = result.stream().map(String::valueOf).toList();
    assertThat(namesOnlyIn(files, folder()))
        .as(diagnosis("deleted-files", "These files are gone. A dry run only names files."))
        .isEmpty();
    baseline.assertUnchanged();
    assertThat(namesOnlyIn(named, files))
        .as(diagnosis("not-a-location", "Return each file's whole location, as it is listed."))
        .isEmpty();
    assertThat(namesOnlyIn(named, orphans)).as(diagnosis(tooMany, advice)).isEmpty();
    assertThat(namesOnlyIn(orphans, named))
        .as(
            diagnosis(
                "missed-orphans",
                "You missed these orphans. A dead writer leaves manifests, manifest lists and metadata files as well as data files."))
        .isEmpty();
  }

  private static List<String> namesOnlyIn(Collection<String> these, Collection<String> those) {
    return these.stream().filter(file -> !those.contains(file)).map(Show::name).sorted().toList();
  }
}
