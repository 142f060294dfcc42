import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.exceptions.ValidationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CompactAKioskCheck {
  private static final String START_AGAIN =
      "A rival spoiled your copy, and Iceberg refused it. Refresh, read again and make a new copy.";

  private final List<Record> expected = new ArrayList<>();
  private final List<DataFile> small = new ArrayList<>();
  private Answer answer;
  private Catalog catalog;
  private Table table;
  private int kiosk;
  private long firstOrder;
  private long nextOrder;

  /** Two orders in each file: three or four files of the kiosk, and then two of its neighbour. */
  @BeforeEach
  void fillTwoKiosks(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    table = catalog.loadTable(Shop.createOrders(catalog));
    table.updateSpec().addField("store_id").commit();
    table.updateProperties().set("commit.retry.min-wait-ms", "1").commit();
    kiosk = 1 + random.nextInt(5);
    firstOrder = 100L + random.nextInt(800);
    nextOrder = firstOrder;
    for (int files = 3 + random.nextInt(2); files > 0; files--) {
      small.add(sell(kiosk));
    }
    sell(kiosk + 1);
    sell(kiosk + 1);
  }

  @Test
  void mergesOneKiosksFiles() {
    assertCompacted(0, "The table's rows are not what they were.");
  }

  @Test
  @Points(2)
  void honoursEarlierDeletes() throws IOException {
    cancelByPosition(0);
    cancelEverywhere(firstOrder + 2, nextOrder - 1);
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "no-starting-snapshot",
            "Nobody else was writing. Without validateFromSnapshot, every delete in the table's history counts as new."));

    assertCompacted(
        0,
        "These orders were cancelled before your call. A delete file must stay for as long as it applies to a file that you did not replace.");
  }

  @Test
  void keepsSalesThatArriveMeanwhile() {
    answer.beforeCommits(2, n -> sell(kiosk));

    assertCompacted(2, "The table has orders that it should not have.");
  }

  @Test
  @Points(2)
  void keepsCancellationsThatArriveMeanwhile() {
    answer.beforeCommits(
        2,
        n -> {
          if (n == 1) {
            cancelByPosition(0);
          } else {
            cancelEverywhere(firstOrder + 2);
          }
        });
    answer.ifItThrows(ValidationException.class, diagnosis("gave-up", START_AGAIN));

    assertCompacted(
        0,
        "These orders were cancelled while you worked, and your copy brought them back. Validate from the snapshot that you read, and never commit a copy that was refused.");
  }

  @Test
  void copesWithAnotherCompaction() {
    answer.beforeCommits(
        1,
        n -> {
          RewriteFiles rewrite = table.newRewrite();
          small.subList(0, 2).forEach(rewrite::deleteFile);
          rewrite.addFile(Rows.write(table, "rival", expected.subList(0, 4))).commit();
        });
    answer.ifItThrows(ValidationException.class, diagnosis("gave-up", START_AGAIN));

    assertCompacted(1, "The table has orders that it should not have.");
  }

  private DataFile sell(int store) {
    List<Record> rows =
        List.of(
            Shop.order(nextOrder, store, "2026-01-05T08:30", "espresso", 250),
            Shop.order(nextOrder + 1, store, "2026-01-05T08:35", "mocha", 420));
    nextOrder += 2;
    DataFile file = Rows.write(table, "sale-" + nextOrder, rows);
    table.newAppend().appendFile(file).commit();
    expected.addAll(rows);
    return file;
  }

  private void cancelByPosition(long position) throws IOException {
    DataFile file = small.get(0);
    PositionDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(newFile(), table.spec(), file.partition());
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(file.location(), position));
    }
    commit(writer.toDeleteFile(), List.of(firstOrder + position));
  }

  /** An equality delete under the first, unpartitioned spec applies to every partition. */
  private void cancelEverywhere(Long... orders) throws IOException {
    Schema key = table.schema().select("order_id");
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {key.findField("order_id").fieldId()})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(newFile(), table.specs().get(0), null);
    try (writer) {
      List.of(orders).forEach(order -> writer.write(Rows.of(key, order)));
    }
    commit(writer.toDeleteFile(), List.of(orders));
  }

  private EncryptedOutputFile newFile() {
    String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
    return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
  }

  private void commit(DeleteFile deletes, List<Long> orders) {
    table.newRowDelta().addDeletes(deletes).commit();
    expected.removeIf(row -> orders.contains(row.get(0, Long.class)));
  }

  private void assertCompacted(int newcomers, String ifOrdersAreBack) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    List<String> neighbours = filesOf(table, kiosk + 1);

    answer.call("compactKiosk", table, kiosk);

    Table now = baseline.assertHistoryKept();
    List<String> rows = Rows.read(now).stream().map(Record::toString).toList();
    List<String> wanted = expected.stream().map(Record::toString).toList();
    assertThat(rows)
        .as(diagnosis("lost-rows", "Orders are missing. Remove only the files that you copied."))
        .containsAll(wanted);
    assertThat(rows).as(diagnosis("orders-back", ifOrdersAreBack)).isSubsetOf(wanted);
    assertThat(rows)
        .as(diagnosis("doubled", "Your copy went in beside another file with the same rows."))
        .doesNotHaveDuplicates();
    assertThat(filesOf(now, kiosk))
        .as(diagnosis("not-compacted", "The kiosk's small files should have become one."))
        .doesNotContainAnyElementsOf(small.stream().map(DataFile::location).toList())
        .hasSizeLessThanOrEqualTo(1 + newcomers);
    assertThat(filesOf(now, kiosk + 1))
        .as(diagnosis("other-kiosk", "Another kiosk's files changed. Filter the scan."))
        .isEqualTo(neighbours);
    assertThat(now.currentSnapshot().operation())
        .as(
            diagnosis(
                "not-a-rewrite",
                "Only a rewrite tells other writers and incremental readers that no row has changed."))
        .isEqualTo(DataOperations.REPLACE);
    assertThat(answer.commits())
        .as(diagnosis("several-commits", "Exchange the files in one commit."))
        .isEqualTo(1);
  }

  private static List<String> filesOf(Table table, int store) {
    return Rows.files(table).stream()
        .filter(file -> file.partition().get(0, Integer.class) == store)
        .map(DataFile::location)
        .toList();
  }
}
