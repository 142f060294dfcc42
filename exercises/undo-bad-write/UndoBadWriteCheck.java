import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class UndoBadWriteCheck {
  private static final String ID = "order_id";

  private Catalog catalog;
  private Random random;
  private Table orders;

  @BeforeEach
  void loadJanuary(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    orders = catalog.loadTable(Shop.createOrders(catalog));
    append("2026-01");
  }

  @Test
  void undoesTheLatestCommit(Answer answer) {
    append("2026-02");

    assertRepaired(answer);
  }

  @Test
  @Points(2)
  void keepsTheAppendsThatCameAfter(Answer answer) {
    assertRepaired(answer, "2026-02", "2026-03");
  }

  @Test
  void keepsAnEarlierCorrection(Answer answer) {
    List<Record> corrected = new ArrayList<>(Rows.read(orders));
    corrected.remove(random.nextInt(corrected.size()));
    overwrite("2026-01-mended", corrected);

    assertRepaired(answer, "2026-02");
  }

  private List<Record> append(String month) {
    List<Record> rows = Shop.orders(month, 2 + random.nextInt(3));
    Rows.append(orders, month, rows);
    return rows;
  }

  private void overwrite(String name, List<Record> rows) {
    orders
        .newOverwrite()
        .overwriteByRowFilter(Expressions.alwaysTrue())
        .addFile(Rows.write(orders, name, rows))
        .commit();
  }

  /** Makes the bad write, appends the later months, and calls for the repair. */
  private void assertRepaired(Answer answer, String... laterMonths) {
    List<Record> good = new ArrayList<>(Rows.read(orders));
    List<Object> earlier = idsOf(good);
    long testOrder = 500L + random.nextInt(400);
    overwrite("load", List.of(Shop.order(testOrder, 1, "2026-01-15T12:00", "mocha", 420)));
    for (String month : laterMonths) {
      good.addAll(append(month));
    }
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call("undoBadWrite", orders);

    Table repaired = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(repaired, ID);
    assertThat(ids)
        .as(
            diagnosis(
                "not-restored",
                "Orders from before the bad write are missing. They are in the parent of the most recent overwrite, and that overwrite need not be the newest snapshot."))
        .containsAll(earlier);
    assertThat(ids)
        .as(
            diagnosis(
                "test-data-kept",
                "The test job's order is still there. Its file has to leave the table."))
        .doesNotContain(testOrder);
    assertThat(ids)
        .as(
            diagnosis(
                "lost-later-orders",
                "Good orders from after the bad write are gone. A rollback undoes every commit after its target, so their files must be added again."))
        .containsAll(idsOf(good));
    assertThat(ids)
        .as(
            diagnosis(
                "extra-orders",
                "An order is there twice, or one is back that was removed on purpose. Restore the table as it was just before the bad write, and add each later file once."))
        .isEqualTo(idsOf(good));
    assertThat(Rows.read(repaired).equals(good))
        .as(
            diagnosis(
                "changed-orders",
                "The right orders are there, but with other values than they had."))
        .isTrue();
  }

  private static List<Object> idsOf(List<Record> rows) {
    return rows.stream().map(row -> row.getField(ID)).toList();
  }
}
