import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Tables.snapshotsOf;
import static workbook.check.Tables.valuesOf;

import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.FileInfo;
import org.junit.jupiter.api.Test;
import workbook.check.Lesson;
import workbook.check.Lesson.Commit;
import workbook.kit.NioFileIO;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

// The lesson deletes its earlier metadata files, so tableAfter cannot open its earlier steps. For
// those, the evidence is the commits, and what look() read from the catalog at the time.
class MaintenanceCheck {
  private static final Commit TILL = new Commit("Till", "shop.orders", true);
  private static final Commit JANITOR = new Commit("Janitor", "shop.orders", true);
  private static final Commit JANITOR_LOSES = new Commit("Janitor", "shop.orders", false);

  @Test
  void compactionIsRetriedOnTopOfAnAppendAndFreesNothing(Lesson lesson) {
    assertThat(lesson.output("clutter")).contains("data files 6, delete files 1", "parquet 7,");
    assertThat(lesson.commits("compact")).containsExactly(TILL, JANITOR_LOSES, JANITOR);
    assertThat(lesson.output("compact"))
        .contains("[101, 103, 104, 105, 106, 107]", "data files 2, delete files 0", "parquet 9,");
  }

  @Test
  void aNewDeleteGetsTheRewriteRefused(Lesson lesson) {
    assertThat(lesson.commits("refused")).containsExactly(TILL);
    assertThat(lesson.output("refused")).contains("ValidationException", "[101, 104, 105,");
  }

  @Test
  void validatingFromTheWrongSnapshotBringsAnOrderBackUntilTheRollback(Lesson lesson) {
    assertThat(lesson.commits("resurrected")).startsWith(TILL, JANITOR, JANITOR);
    assertThat(lesson.output("resurrected"))
        .containsSubsequence("[101, 104, 105, 106, 107]", "[101, 105, 106, 107]");
  }

  @Test
  void theBackdatedCopyIsOlderThanTheDeleteThatWasCommittedBeforeIt(Catalog catalog) {
    Table table = catalog.loadTable(Shop.ORDERS);
    DataFile copy = Rows.files(table).get(0);
    assertThat(Show.name(copy.location())).isEqualTo("compacted-4.parquet");
    assertThat(table.currentSnapshot().deleteManifests(table.io()))
        .singleElement()
        .satisfies(
            deletes ->
                assertThat(deletes.minSequenceNumber())
                    .isStrictlyBetween(copy.dataSequenceNumber(), copy.fileSequenceNumber()));
  }

  @Test
  void theManifestRewriteListsTheSameFilesInOneManifest(Catalog catalog) {
    Table table = catalog.loadTable(Shop.ORDERS);
    Snapshot rewrite = table.snapshot(table.currentSnapshot().parentId());
    Snapshot before = table.snapshot(rewrite.parentId());
    assertThat(rewrite.operation()).isEqualTo(DataOperations.REPLACE);
    assertThat(before.dataManifests(table.io())).hasSize(3);
    assertThat(rewrite.dataManifests(table.io()))
        .singleElement()
        .satisfies(manifest -> assertThat(manifest.existingFilesCount()).isEqualTo(3));
    assertThat(rewrite.deleteManifests(table.io())).isEqualTo(before.deleteManifests(table.io()));
    assertThat(ordersAt(table, rewrite)).isEqualTo(ordersAt(table, before));
  }

  @Test
  void retainLastAloneCommitsNothing(Lesson lesson) {
    assertThat(lesson.commits("retain-last")).isEmpty();
    assertThat(lesson.output("retain-last").lines().distinct()).containsExactly("snapshots: 17");
  }

  @Test
  void expiryKeepsTheLastTwoAndTheTaggedOne(Lesson lesson, Catalog catalog) {
    Table table = catalog.loadTable(Shop.ORDERS);
    assertThat(lesson.commits("expire")).containsExactly(JANITOR);
    assertThat(snapshotsOf(table)).as("those three, and order 110's").hasSize(4);
    assertThat(ordersAt(table, table.snapshot("audited"))).containsExactly(101L, 102L);
    assertThat(lesson.outcomes("expire")).containsExactly("NotFoundException");
  }

  @Test
  void metadataFilesOutliveExpiryAndGoByTheirOwnRule(Lesson lesson, Catalog catalog) {
    Table table = catalog.loadTable(Shop.ORDERS);
    assertThat(lesson.output("manifests")).contains("json 21");
    assertThat(lesson.output("expire")).contains("json 22");
    assertThat(lesson.output("metadata-files")).contains("json 5");
    assertThat(folder(table, ".json"))
        .hasSize(4)
        .hasSameElementsAs(ReachableFileUtil.metadataFileLocations(table, false));
  }

  @Test
  void onlyTheJanitorsTwoLeftoversAreRemoved(Lesson lesson, Catalog catalog) {
    Table table = catalog.loadTable(Shop.ORDERS);
    assertThat(lesson.output("orphans").lines().filter(line -> line.startsWith("deleting")))
        .hasSize(2);
    assertThat(folder(table, ".parquet"))
        .map(location -> Show.name(location).replace(".parquet", ""))
        .containsExactlyInAnyOrder(
            "cancel-105",
            "compacted-4",
            "order-101",
            "order-102",
            "order-108",
            "order-109",
            "order-110");
    assertThat(lesson.value("orphans(Duration.ZERO).size()")).isEqualTo(0);
    assertThat(valuesOf(table, "order_id")).containsExactly(101L, 106L, 107L, 108L, 109L, 110L);
  }

  private static List<Object> ordersAt(Table table, Snapshot snapshot) {
    return Rows.read(IcebergGenerics.read(table).useSnapshot(snapshot.snapshotId()).build())
        .stream()
        .map(row -> row.getField("order_id"))
        .toList();
  }

  private static List<String> folder(Table table, String ending) {
    return new NioFileIO()
        .listPrefix(table.location()).stream()
            .map(FileInfo::location)
            .filter(location -> location.endsWith(ending))
            .toList();
  }
}
