import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.RowDeletes;
import workbook.check.TableStates;
import workbook.kit.Rows;

class TotalAsOfCheck {
  private static final String METHOD = "totalAsOf";
  private static final String AMOUNT = "amount_cents";
  private static final long LARGE_CENTS = (1L << 53) + 1;
  private static final TableIdentifier PAYMENTS = TableIdentifier.of("shop", "payments");

  private final Map<Long, Long> totals = new LinkedHashMap<>();
  private Catalog catalog;
  private Random random;
  private Table table;

  @BeforeEach
  void createATableOfPayments(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    table =
        TableStates.createWithOtherFieldIds(
            catalog,
            PAYMENTS,
            new Schema(
                required(1, AMOUNT, Types.LongType.get()),
                required(2, "payment_id", Types.LongType.get())),
            random);
    append();
  }

  @Test
  void totalsEachSnapshotBeforeAndAfterAnOverwrite(Answer answer) {
    append();
    overwrite();
    answer.ifItThrows(
        NoSuchElementException.class,
        diagnosis("no-rows", "A snapshot may have no rows. Its total is then 0."));
    table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    noteTheTotal();

    assertTotals(
        answer,
        "wrong-total",
        "That is not the sum of the rows in the given snapshot. Read that one snapshot, all of it, and add up in a long.");
  }

  @Test
  void totalsSnapshotsThatAreNoAncestors(Answer answer) {
    long start = Rows.sum(Rows.read(table), AMOUNT);
    List<Record> rows = payments();
    for (long snapshot : TableStates.addSnapshotsOffMain(table, rows)) {
      totals.put(snapshot, start + Rows.sum(rows, AMOUNT));
    }
    append();
    // The parent of all these snapshots is gone.
    long parent = table.currentSnapshot().parentId();
    table.expireSnapshots().expireSnapshotId(parent).cleanExpiredFiles(false).commit();
    totals.remove(parent);

    String advice =
        "This table keeps snapshots that were rolled back, never were current, or have lost their parent. Neither the current one's ancestors nor a time will lead you to them all, so read a snapshot by its id.";
    answer.ifItThrows(IllegalArgumentException.class, diagnosis("rolled-back", advice));
    assertTotals(answer, "rolled-back", advice);
  }

  @Test
  void totalsSnapshotsOfATableThatHasChanged(Answer answer) {
    table
        .updateSchema()
        .addColumn("tip_cents", Types.LongType.get())
        .moveFirst("tip_cents")
        .commit();
    append();

    assertTotals(
        answer,
        "other-columns",
        "A column was added in front. A snapshot's rows have the columns that it had then, so ask for the amount by name and not by position.");

    totals.clear();
    TableStates.partitionBy(table, Expressions.bucket("payment_id", 2));
    Rows.append(table, "payments.avro", payments());
    noteTheTotal();
    DeleteFile large = RowDeletes.byEquality(table, null, AMOUNT, List.of(LARGE_CENTS));
    table.newRowDelta().addDeletes(large).commit();
    noteTheTotal();
    long beforeDeletes = table.currentSnapshot().parentId();
    table.manageSnapshots().rollbackTo(beforeDeletes).commit();
    RowDeletes.commit(table, row -> (Long) row.getField(AMOUNT) < 0);
    noteTheTotal();
    // The current snapshot has no delete file.
    table.manageSnapshots().rollbackTo(beforeDeletes).commit();
    assertTotals(
        answer,
        "deleted-rows",
        "This table has partitions, Avro files, and rows that are marked as deleted though their files still hold them. Read it with IcebergGenerics, which knows of them all.");
  }

  private void append() {
    TableStates.appendInFiles(table, payments(), 2, random);
    noteTheTotal();
  }

  private void overwrite() {
    table
        .newOverwrite()
        .overwriteByRowFilter(Expressions.alwaysTrue())
        .addFile(Rows.write(table, "payments", payments()))
        .commit();
    noteTheTotal();
  }

  private void noteTheTotal() {
    totals.put(table.currentSnapshot().snapshotId(), Rows.sum(Rows.read(table), AMOUNT));
  }

  /** Two equal rows, a refund, and an odd amount that neither an int nor a double can hold. */
  private List<Record> payments() {
    Record twice = payment(2 * random.nextLong(400, 900));
    return List.of(twice, twice, payment(-2 * random.nextLong(1, 100)), payment(LARGE_CENTS));
  }

  private Record payment(long cents) {
    return GenericRecord.create(table.schema())
        .copy(AMOUNT, cents, "payment_id", random.nextLong(1, 10_000));
  }

  private void assertTotals(Answer answer, String id, String advice) {
    Baseline baseline = Baseline.of(catalog, PAYMENTS);
    totals.forEach(
        (snapshot, expected) -> {
          long total = answer.call(Long.class, METHOD, table, snapshot);
          baseline.assertUnchanged();
          assertThat(total).as(diagnosis(id, advice)).isEqualTo(expected);
          assertThat(answer.filesLeftOpen())
              .as(
                  diagnosis(
                      "left-open",
                      "Your method returned with files still open. Open the scan in a try-with-resources."))
              .isZero();
        });
  }
}
