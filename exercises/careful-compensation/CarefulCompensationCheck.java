import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CarefulCompensationCheck {
  private static final TableIdentifier LEDGER = TableIdentifier.of("shop", "ledger");
  private static final Schema LEDGER_SCHEMA =
      new Schema(
          Types.NestedField.required(1, "month", Types.StringType.get()),
          Types.NestedField.required(2, "amount_cents", Types.LongType.get()));

  private Table orders;
  private Table ledger;
  private Baseline ordersBefore;
  private Baseline ledgerBefore;
  private int ordersEachMonth;

  @BeforeEach
  void loadJanuary(Catalog catalog, Random random) {
    ordersEachMonth = 1 + random.nextInt(3);
    orders = catalog.loadTable(Shop.createOrders(catalog));
    orders
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    ledger = catalog.createTable(LEDGER, LEDGER_SCHEMA);
    orders.newAppend().appendFile(ordersFile(1)).commit();
    ledger.newAppend().appendFile(ledgerFile(1)).commit();
    ordersBefore = Baseline.of(catalog, Shop.ORDERS);
    ledgerBefore = Baseline.of(catalog, LEDGER);
  }

  @Test
  @Points(2)
  void takesOutOnlyItsOwnOrders(Answer answer) {
    List<Object> others = new ArrayList<>(ids(1));
    // The third swap is the compensation's, so no look beforehand can see this rival coming.
    answer.beforeCommits(
        3,
        n -> {
          if (n == 3) {
            orders.newAppend().appendFile(ordersFile(3)).commit();
            others.addAll(ids(3));
          }
        });
    answer.failAttempt(2, Fault.OUTAGE);
    DataFile february = ordersFile(2);

    boolean threw = load(answer, UncheckedIOException.class, february, ledgerFile(2));

    assertThat(orders.io().newInputFile(february.location()).exists())
        .as(diagnosis("deleted-file", "Your file is gone from storage, and a snapshot needs it."))
        .isTrue();
    assertThat(orderIds())
        .as(
            diagnosis(
                "lost-rival",
                "Another job appended March just before you compensated, and orders that were not yours are gone. A rollback undoes every commit after its target, even one that lands after you have looked."))
        .containsAll(others);
    assertThat(orderIds())
        .as(
            diagnosis(
                "not-compensated",
                "The catalog was down for the ledger's commit, and your orders are still there. A lost race is not the only certain failure."))
        .isEqualTo(others);
    ledgerBefore.assertUnchanged();
    assertTold(threw);
  }

  @Test
  @Points(2)
  void keepsItsOrdersWhenTheReplyIsLost(Answer answer) {
    answer.call("loadBoth", orders, ordersFile(2), ledger, ledgerFile(2));
    assertThat(List.of(orderIds(), ledgerMonths()))
        .as(diagnosis("not-loaded", "Nothing failed, so each table should have its file once."))
        .isEqualTo(List.of(ids(1, 2), List.of(month(1), month(2))));
    answer.failAttempt(answer.attempts() + 2, Fault.REPLY_LOST);

    boolean threw = load(answer, CommitStateUnknownException.class, ordersFile(3), ledgerFile(3));

    assertThat(orderIds())
        .as(
            diagnosis(
                "undid-unknown",
                "The ledger's commit went through, and only its reply was lost. Compensating after CommitStateUnknownException broke a job that was complete."))
        .isEqualTo(ids(1, 2, 3));
    assertThat(ledgerMonths())
        .as(diagnosis("changed-ledger", "The ledger had its line. Neither repeat nor undo it."))
        .containsExactly(month(1), month(2), month(3));
    assertTold(threw);
  }

  @Test
  void keepsItsOrdersWhenTheRequestMayStillArrive(Answer answer) {
    answer.failAttempt(2, Fault.REQUEST_LOST);

    boolean threw = load(answer, CommitStateUnknownException.class, ordersFile(2), ledgerFile(2));

    assertThat(orderIds())
        .as(
            diagnosis(
                "undid-unknown",
                "The outcome was unknown. Even if the ledger lacks the line now, a slow request may still land, so your orders must stay."))
        .isEqualTo(ids(1, 2));
    ledgerBefore.assertUnchanged();
    assertTold(threw);
  }

  private boolean load(
      Answer answer, Class<? extends Exception> failure, DataFile forOrders, DataFile forLedger) {
    return answer.callThrows(failure, "loadBoth", orders, forOrders, ledger, forLedger);
  }

  private static void assertTold(boolean threw) {
    assertThat(threw)
        .as(diagnosis("swallowed", "The ledger's commit threw, and your caller was not told."))
        .isTrue();
  }

  private List<Object> orderIds() {
    return valuesOf(ordersBefore.assertHistoryKept(), "order_id");
  }

  private List<Object> ledgerMonths() {
    return valuesOf(ledgerBefore.assertHistoryKept(), "month");
  }

  private List<Object> ids(Integer... months) {
    return List.of(months).stream()
        .flatMap(month -> ordersOf(month).stream())
        .map(order -> order.getField("order_id"))
        .toList();
  }

  private DataFile ordersFile(int month) {
    return Rows.write(orders, month(month), ordersOf(month));
  }

  private DataFile ledgerFile(int month) {
    long cents = Rows.sum(ordersOf(month), "amount_cents");
    return Rows.write(ledger, month(month), List.of(Rows.of(LEDGER_SCHEMA, month(month), cents)));
  }

  private List<Record> ordersOf(int month) {
    return Shop.orders(month(month), ordersEachMonth);
  }

  private static String month(int number) {
    return "2026-0" + number;
  }
}
