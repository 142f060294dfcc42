import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class RestoreLostOrdersCheck {
  private static final String METHOD = "restoreOrders";
  private static final TableIdentifier LEDGER = TableIdentifier.of("shop", "ledger");
  private static final Schema LEDGER_SCHEMA =
      new Schema(
          Types.NestedField.required(1, "month", Types.StringType.get()),
          Types.NestedField.required(2, "amount_cents", Types.LongType.get()));

  private final List<Record> owed = new ArrayList<>();
  private final List<Record> withdrawn = new ArrayList<>();
  private final List<Record> lines = new ArrayList<>();
  private Random random;
  private YearMonth month;
  private Table orders;

  @BeforeEach
  void loadTheFirstMonth(Catalog catalog, Random random) {
    this.random = random;
    month = YearMonth.of(2026, 1 + random.nextInt(12));
    orders = catalog.loadTable(Shop.createOrders(catalog));
    aJobSucceeds();
  }

  @Test
  @Points(2)
  void restoresTwoMonthsAndKeepsALaterOne(Answer answer, Catalog catalog) {
    aJobRollsBackOver(2);
    aJobSucceeds();

    assertRepairs(answer, catalog);
  }

  @Test
  void searchesEveryDeadEndAndIsSafeToRunAgain(Answer answer, Catalog catalog) {
    aJobRollsBackOver(1);
    aJobRollsBackOver(1);
    assertRepairs(answer, catalog);
    Baseline repaired = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, orders, catalog.loadTable(LEDGER));

    repaired.assertUnchanged();
  }

  private void aJobSucceeds() {
    List<Record> rows = appendNextMonth();
    owed.addAll(rows);
    lines.add(Rows.of(LEDGER_SCHEMA, month.toString(), Rows.sum(rows, "amount_cents")));
  }

  private void aJobRollsBackOver(int otherJobs) {
    long before = orders.currentSnapshot().snapshotId();
    int turn = random.nextInt(otherJobs);
    for (int i = 0; i < otherJobs; i++) {
      if (i == turn) {
        withdrawn.addAll(appendNextMonth());
      }
      aJobSucceeds();
    }
    orders.manageSnapshots().rollbackTo(before).commit();
  }

  private List<Record> appendNextMonth() {
    month = month.plusMonths(1);
    List<Record> rows = new ArrayList<>();
    for (Record order : Shop.orders(month.toString(), 1 + random.nextInt(3))) {
      rows.add(order.copy("amount_cents", 200L + random.nextInt(700)));
    }
    Rows.append(orders, "load", rows);
    return rows;
  }

  private void assertRepairs(Answer answer, Catalog catalog) {
    Table ledger = catalog.createTable(LEDGER, LEDGER_SCHEMA);
    Rows.append(ledger, "lines", lines);
    Baseline ordersBefore = Baseline.of(catalog, Shop.ORDERS);
    Baseline ledgerBefore = Baseline.of(catalog, LEDGER);
    List<Object> present = valuesOf(orders, "order_id");

    answer.call(METHOD, orders, ledger);

    ledgerBefore.assertUnchanged();
    Table now = ordersBefore.assertHistoryKept();
    List<Object> found = valuesOf(now, "order_id");
    assertThat(found)
        .as(
            diagnosis(
                "lost-later",
                "Orders that were in the table are gone. Going back to an old snapshot repeats the mistake: it drops what was loaded since."))
        .containsAll(present);
    assertThat(found)
        .as(
            diagnosis(
                "still-missing",
                "A month of the ledger has no orders yet. Its snapshot is no ancestor of the current one, so look through all of them."))
        .containsAll(ids(owed));
    assertThat(found)
        .as(
            diagnosis(
                "failed-month-back",
                "A failed job's month is back. The dead ends hold those too, and only the ledger tells you which months count."))
        .doesNotContainAnyElementsOf(ids(withdrawn));
    assertThat(found)
        .as(
            diagnosis(
                "doubled",
                "Some orders are there more than once. A snapshot is the whole table, so the same rows turn up in several."))
        .doesNotHaveDuplicates();
    assertThat(Rows.read(now).stream().map(Record::toString).toList())
        .as(diagnosis("changed-rows", "Put the orders back exactly as an old snapshot has them."))
        .isEqualTo(owed.stream().map(Record::toString).toList());
    assertThat(answer.commits())
        .as(diagnosis("several-commits", "Readers could see half a repair. Make it one commit."))
        .isEqualTo(1);
  }

  private static List<Object> ids(List<Record> rows) {
    return rows.stream().map(order -> order.getField("order_id")).toList();
  }
}
