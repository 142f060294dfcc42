import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.ValidationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CancelWithoutLossCheck {
  private static final String METHOD = "cancelOrder";

  private final List<Record> expected = new ArrayList<>();
  private final List<Object> cancelledByRivals = new ArrayList<>();
  private Table table;
  private Baseline baseline;
  private Random random;
  private long order;

  @BeforeEach
  void createTheOrders(Catalog catalog, Random random) {
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    table
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    for (String month : List.of("2026-01", "2026-02")) {
      Rows.append(table, month, Shop.orders(month));
      expected.addAll(Shop.orders(month));
    }
    order = (Long) expected.remove(random.nextInt(expected.size())).getField("order_id");
    baseline = Baseline.of(catalog, Shop.ORDERS);
  }

  @Test
  @Points(2)
  void keepsARivalsCancellation(Answer answer) {
    answer.beforeCommits(1, n -> rivalCancels());

    cancel(answer, "no-second-try", "A rival replaced the files that you had read.");
  }

  @Test
  @Points(2)
  void keepsARivalsNewOrders(Answer answer) {
    answer.beforeCommits(1, n -> rivalAppends());

    cancel(answer, "no-second-try", "A rival appended orders while you worked.");
  }

  @Test
  void outlastsThreeRivalCommits(Answer answer) {
    answer.beforeCommits(3, n -> rivalCancels());

    cancel(answer, "gave-up-early", "Three rival commits in a row take a fourth try.");
  }

  private void rivalAppends() {
    Rows.append(table, "2026-03", Shop.orders("2026-03"));
    expected.addAll(Shop.orders("2026-03"));
  }

  private void rivalCancels() {
    Object id = expected.remove(random.nextInt(expected.size())).getField("order_id");
    cancelledByRivals.add(id);
    table.refresh();
    List<Record> keep =
        Rows.read(table).stream().filter(row -> !row.getField("order_id").equals(id)).toList();
    OverwriteFiles change = table.newOverwrite().addFile(Rows.write(table, "rival", keep));
    Rows.files(table).forEach(change::deleteFile);
    change.commit();
  }

  private void cancel(Answer answer, String refused, String race) {
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            refused,
            race
                + " Iceberg never retries a refusal. Refresh, read again, and validate from the snapshot that you read."));

    answer.call(METHOD, table, order);

    Table now = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(now, "order_id");
    assertThat(ids)
        .as(
            diagnosis(
                "doubled",
                race
                    + " Your file went in beside theirs. By default, deleting a file that is already gone is no error."))
        .doesNotHaveDuplicates();
    assertThat(ids)
        .as(
            diagnosis(
                "not-cancelled", race + " You returned, and order " + order + " is still there."))
        .doesNotContain(order);
    assertThat(ids.stream().filter(cancelledByRivals::contains).toList())
        .as(
            diagnosis(
                "lost-update",
                "An order that a rival cancelled is back, so your file was made from older rows. Validate from the snapshot that you really read, and read again after a refusal."))
        .isEmpty();
    assertThat(ids)
        .as(
            diagnosis(
                "erased-orders",
                "You removed orders that nobody cancelled. A filter also matches files that were added after your read, and validateNoConflictingDeletes does not look at those."))
        .containsAll(expected.stream().map(row -> row.getField("order_id")).toList());
    assertThat(Rows.read(now))
        .as(diagnosis("changed-rows", "All other orders must stay exactly as they were."))
        .containsExactlyElementsOf(expected);
    assertThat(answer.commits())
        .as(
            diagnosis(
                "several-commits", "Readers see every commit. Remove and add in one overwrite."))
        .isEqualTo(1);
  }
}
