import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class OrdersNeedAKioskCheck {
  private final List<Object> kiosks = new ArrayList<>();
  private final List<Object> orderIds = new ArrayList<>();
  private Answer answer;
  private Catalog catalog;
  private Baseline storesBefore;
  private Baseline ordersBefore;
  private int kiosk;
  private long nextOrder;

  @BeforeEach
  void createTheTables(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    Shop.createStores(catalog);
    Shop.createOrders(catalog, "2026-01");
    kiosks.addAll(valuesOf(stores(), "store_id"));
    orderIds.addAll(valuesOf(orders(), "order_id"));
    kiosk = 10 + random.nextInt(80);
    nextOrder = 1000L + random.nextInt(1000);
    open(kiosk);
    orders()
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    storesBefore = Baseline.of(catalog, Shop.STORES);
    ordersBefore = Baseline.of(catalog, Shop.ORDERS);
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "no-retry",
            "A multi-table commit never retries by itself. Read, decide and stage again after each refusal: three rivals take four attempts."));
  }

  @Test
  @Points(2)
  void appendsOnlyWhileTheKioskIsOpen() {
    assertAppends("not-appended", "The kiosk is open, and nobody else was writing.");
    assertRefuses(kiosk + 1, "no-check", "This kiosk was never in the table.");

    answer.beforeCommits(1, n -> close(kiosk));
    assertRefuses(
        kiosk,
        "unguarded",
        "A rival deleted the kiosk between your look and your commit. The request must require that main of stores is still the snapshot in which you found the kiosk, and each attempt must look again.");
  }

  @Test
  @Points(2)
  void tellsHarmlessRivalsFromTheOneThatMatters() {
    answer.beforeCommits(
        3,
        n -> {
          if (n == 2) {
            open(kiosk + 1);
          } else {
            rivalSells();
          }
        });
    assertAppends(
        "gave-up",
        "The rivals only added orders and another kiosk. A refusal means that something changed, and not that your kiosk is gone. Look again.");

    answer.beforeCommits(
        2,
        n -> {
          if (n == 1) {
            rivalSells();
          } else {
            close(kiosk);
          }
        });
    assertRefuses(
        kiosk,
        "unguarded",
        "A rival deleted the kiosk just before your second attempt. Every attempt needs its own look at stores, and a requirement on the snapshot that it looked at.");
  }

  private Table stores() {
    return catalog.loadTable(Shop.STORES);
  }

  private Table orders() {
    return catalog.loadTable(Shop.ORDERS);
  }

  /** In a file of its own, so that it can be deleted without a rewrite. */
  private void open(int id) {
    Rows.append(stores(), "kiosk", List.of(Rows.of(Shop.STORES_SCHEMA, id, "Pop-up", "Faro")));
    kiosks.add(id);
  }

  private void close(int id) {
    stores().newDelete().deleteFromRowFilter(Expressions.equal("store_id", id)).commit();
    kiosks.remove(Integer.valueOf(id));
  }

  private void rivalSells() {
    orderIds.add(nextOrder);
    orders().newAppend().appendFile(newOrder(1)).commit();
  }

  private DataFile newOrder(int store) {
    return Rows.write(
        orders(),
        "order",
        List.of(Shop.order(nextOrder++, store, "2026-03-01T07:00", "espresso", 250)));
  }

  private boolean call(int store) {
    return answer.call(
        Boolean.class, "appendIfOpen", catalog, Shop.STORES, Shop.ORDERS, store, newOrder(store));
  }

  private void assertAppends(String id, String advice) {
    orderIds.add(nextOrder);
    assertThat(call(kiosk)).as(diagnosis(id, advice)).isTrue();
    assertRows();
  }

  private void assertRefuses(int store, String id, String advice) {
    int commits = answer.commits();
    assertThat(call(store)).as(diagnosis(id, advice)).isFalse();
    assertThat(answer.commits() - commits)
        .as(
            diagnosis(
                "undone",
                "You returned false, and had committed. Even if you take the orders out again, readers have seen them. Let the server refuse them instead."))
        .isZero();
    assertRows();
  }

  private void assertRows() {
    assertThat(valuesOf(ordersBefore.assertHistoryKept(), "order_id"))
        .as(
            diagnosis(
                "wrong-orders",
                "After true, the file's orders must be in the table exactly once, beside all others."))
        .containsExactlyInAnyOrderElementsOf(orderIds);
    assertThat(valuesOf(storesBefore.assertHistoryKept(), "store_id"))
        .as(diagnosis("changed-kiosks", "Guard the kiosks without changing their rows."))
        .containsExactlyInAnyOrderElementsOf(kiosks);
  }
}
