import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
import workbook.kit.Rows;

class TotalAsOfCheck {
  private static final String METHOD = "totalAsOf";
  private static final String AMOUNT = "amount_cents";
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
        catalog.createTable(
            PAYMENTS,
            new Schema(
                required(1, AMOUNT, Types.LongType.get()),
                required(2, "payment_id", Types.LongType.get())));
    append();
  }

  @Test
  void totalsEachSnapshotBeforeAndAfterAnOverwrite(Answer answer) {
    append();
    overwrite();

    assertTotals(
        answer,
        "wrong-total",
        "That is not the sum of the rows in the given snapshot. Read that one snapshot, all of it, and add up in a long.");
  }

  @Test
  void totalsASnapshotThatWasRolledBack(Answer answer) {
    long good = table.currentSnapshot().snapshotId();
    overwrite();
    table.manageSnapshots().rollbackTo(good).commit();
    append();

    assertTotals(
        answer,
        "rolled-back",
        "This table was rolled back. The snapshot that it left behind is no ancestor of the current one, and can still be read by its id.");
  }

  @Test
  void totalsASnapshotFromBeforeAColumnWasAdded(Answer answer) {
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
  }

  private void append() {
    Rows.append(table, "payments", payments());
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

  /** Any three of these amounts are too much for an int. */
  private List<Record> payments() {
    return random
        .longs(3 + random.nextInt(3), 800_000_000, 900_000_000)
        .mapToObj(
            cents ->
                GenericRecord.create(table.schema())
                    .copy(AMOUNT, cents, "payment_id", random.nextLong(1, 10_000)))
        .toList();
  }

  private void assertTotals(Answer answer, String id, String advice) {
    Baseline baseline = Baseline.of(catalog, PAYMENTS);
    totals.forEach(
        (snapshot, expected) -> {
          long total = answer.call(Long.class, METHOD, table, snapshot);
          baseline.assertUnchanged();
          assertThat(total).as(diagnosis(id, advice)).isEqualTo(expected);
        });
  }
}
