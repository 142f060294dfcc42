import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class KeepTheRowIdsCheck {
  private static final String METHOD = "setAmount";
  private static final String UPDATED = "_last_updated_sequence_number";
  private static final String NOT_MARKED =
      "The corrected order must show your commit's sequence number. Store a null, which inherits it.";

  private Table table;
  private Baseline baseline;
  private long order;
  private long cents;

  /** The rows that the answer's commit builds on, so a rival's commit renews them. */
  private List<Record> before;

  @BeforeEach
  void loadTwoMonths(Catalog catalog, Random random) throws IOException {
    table = catalog.loadTable(Shop.createOrders(catalog));
    table.updateProperties().set("format-version", "3").commit();
    Rows.append(table, "2026-01", Shop.orders("2026-01", 6 + random.nextInt(4)));
    Rows.append(table, "2026-02", Shop.orders("2026-02", 3 + random.nextInt(4)));
    replaceVector(Rows.files(table).get(0).location(), List.of(0L));
    order = 103L + random.nextInt(3);
    cents = 1000L + random.nextInt(1000);
    baseline = Baseline.of(catalog, Shop.ORDERS);
    before = read();
  }

  @Test
  @Points(3)
  void marksOneOrderAndKeepsEveryId(Answer answer) {
    answer.call(METHOD, table, order, cents);

    assertCorrected("change-not-marked", NOT_MARKED);
    assertThat(answer.commits())
        .as(diagnosis("several-commits", "Take the old row out and put the new one in together."))
        .isEqualTo(1);
  }

  @Test
  void keepsTheMarkOfAnEarlierCorrection(Answer answer) {
    answer.call(METHOD, table, order, cents);
    before = read();
    order++;

    answer.call(METHOD, table, order, cents);

    assertCorrected("change-not-marked", NOT_MARKED);
  }

  @Test
  @Points(2)
  void takesTheNumberOfTheCommitThatWins(Answer answer) {
    answer.beforeCommits(
        1,
        n -> {
          Rows.append(table, "2026-03", Shop.orders("2026-03"));
          before = read();
        });
    answer.ifItThrows(
        ValidationException.class,
        diagnosis("too-strict", "The rival only appended other orders, which is no conflict."));

    answer.call(METHOD, table, order, cents);

    assertCorrected(
        "guessed-number",
        "A rival's append took the next sequence number, and yours got a later one. Store a null, which inherits the right one.");
  }

  @Test
  @Points(2)
  void doesNotUndoARivalsCancellation(Answer answer) {
    answer.beforeCommits(
        1,
        n -> {
          replaceVector(Rows.files(table).get(0).location(), List.of(0L, 1L));
          before = read();
        });

    if (answer.callThrows(ValidationException.class, METHOD, table, order, cents)) {
      assertThat(answer.commits())
          .as(diagnosis("half-done", "You committed something, and then threw."))
          .isZero();
    } else {
      assertThat(column(read(), "order_id").keySet())
          .as(
              diagnosis(
                  "cancelled-order-back",
                  "A rival cancelled order 102 after you had read it, and your copy brought it back. Validate against deletes, from the snapshot that you read."))
          .doesNotContain(102L);
      assertCorrected("change-not-marked", NOT_MARKED);
    }
  }

  private void assertCorrected(String unmarked, String advice) {
    baseline.assertHistoryKept();
    List<Record> after = read();
    assertThat(after.stream().map(row -> row.getField("order_id")).toList())
        .as(diagnosis("wrong-orders", "The table must hold the same orders, each of them once."))
        .containsExactlyElementsOf(column(before, "order_id").keySet());
    for (Types.NestedField field : table.schema().columns()) {
      Map<Long, Object> expected = column(before, field.name());
      if (field.name().equals("amount_cents")) {
        expected.put(order, cents);
      }
      assertThat(column(after, field.name()))
          .as(
              diagnosis(
                  "wrong-values", "Change the amount of order " + order + ", and no other value."))
          .isEqualTo(expected);
    }
    assertThat(column(after, "_row_id"))
        .as(
            diagnosis(
                "new-ids",
                "Rows that you moved have inherited new ids. Read _row_id, and store it in the new file."))
        .isEqualTo(column(before, "_row_id"));
    long commit = table.currentSnapshot().sequenceNumber();
    assertThat(column(after, UPDATED).get(order)).as(diagnosis(unmarked, advice)).isEqualTo(commit);
    Map<Long, Object> marks = column(before, UPDATED);
    marks.put(order, commit);
    assertThat(column(after, UPDATED))
        .as(
            diagnosis(
                "others-marked",
                "Orders that you only copied now look changed. Store their old sequence numbers."))
        .isEqualTo(marks);
  }

  private List<Record> read() {
    table.refresh();
    return Rows.read(
        IcebergGenerics.read(table)
            .project(MetadataColumns.schemaWithRowLineage(table.schema()))
            .build());
  }

  private static Map<Long, Object> column(List<Record> rows, String name) {
    Map<Long, Object> byOrder = new TreeMap<>();
    rows.forEach(row -> byOrder.put((Long) row.getField("order_id"), row.getField(name)));
    return byOrder;
  }

  /** Gives the data file a vector with just these positions, in place of the one that it has. */
  private void replaceVector(String file, List<Long> positions) throws IOException {
    table.refresh();
    DVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            unused -> null);
    try (writer) {
      positions.forEach(position -> writer.delete(file, position, table.spec(), null));
    }
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    writer.result().deleteFiles().forEach(delta::addDeletes);
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        task.deletes().stream()
            .filter(
                old -> old.format() == FileFormat.PUFFIN && file.equals(old.referencedDataFile()))
            .forEach(delta::removeDeletes);
      }
    }
    delta.commit();
  }
}
