import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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

class AddIfAbsentCheck {
  private static final String METHOD = "addIfAbsent";

  private final List<Record> expected = new ArrayList<>();
  private Table table;
  private Baseline baseline;
  private long id;
  private Record order;

  @BeforeEach
  void createTheOrders(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog));
    table
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    id = 200L + random.nextInt(700);
    order = Shop.order(id, 2, "2026-02-27T16:00", "cortado", 100 + random.nextInt(900));
    // The old file's bounds span the new id, so neither they nor the whole history can judge it.
    othersAppend(id - 50, id + 50);
    baseline = Baseline.of(catalog, Shop.ORDERS);
  }

  @Test
  void addsANewOrderAndLeavesAKnownOne(Answer answer, Catalog catalog) {
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "no-starting-snapshot",
            "Nobody else was writing. Without validateFromSnapshot, all history counts as a rival's work."));
    expected.add(order);
    assertResult(add(answer, order), true, "not-added", "The order was new, and you had no rival.");

    Baseline added = Baseline.of(catalog, Shop.ORDERS);
    table.refresh();
    assertResult(
        add(answer, plain(id)),
        false,
        "no-look",
        "An order with this id was there before you began.");
    added.assertUnchanged();
  }

  @Test
  @Points(2)
  void yieldsToARivalWithTheSameOrder(Answer answer) {
    answer.beforeCommits(1, n -> othersAppend(id));
    answer.ifItThrows(
        ValidationException.class,
        diagnosis("no-second-look", "The refusal was right. Catch it, refresh, and look again."));

    assertResult(
        add(answer, order),
        false,
        "write-skew",
        "A rival added the same id after you had looked. Only a check for conflicting data, from the snapshot that you read, notices that.");
    assertThat(answer.commits())
        .as(diagnosis("changed-table", "The rival was first, so you had nothing to commit."))
        .isZero();
  }

  @Test
  @Points(2)
  void isNotPutOffByOtherOrders(Answer answer) {
    answer.beforeCommits(3, n -> othersAppend(id - n, id + n));
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "gave-up-early", "Three rival commits in a row take a fourth try, from a new read."));
    expected.add(order);

    assertResult(
        add(answer, order),
        true,
        "trusted-the-refusal",
        "The rivals added only orders on either side of yours. A refusal says that a file can hold your id, and not that it does: look again.");
  }

  private boolean add(Answer answer, Record row) {
    return answer.call(Boolean.class, METHOD, table, row);
  }

  private static Record plain(long id) {
    return Shop.order(id, 1, "2026-02-27T15:00", "mocha", 420);
  }

  private void othersAppend(long... ids) {
    List<Record> rows = new ArrayList<>();
    for (long other : ids) {
      rows.add(plain(other));
    }
    Rows.append(table, "others", rows);
    expected.addAll(rows);
  }

  private void assertResult(boolean result, boolean added, String mistake, String advice) {
    Table now = baseline.assertHistoryKept();
    assertThat(valuesOf(now, "order_id")).as(diagnosis(mistake, advice)).containsOnlyOnce(id);
    assertThat(Rows.read(now))
        .as(diagnosis("changed-rows", "Add the given order as it is, and replace nobody else's."))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(result)
        .as(
            diagnosis(
                "wrong-result", "Return true only if it was your commit that added the order."))
        .isEqualTo(added);
  }
}
