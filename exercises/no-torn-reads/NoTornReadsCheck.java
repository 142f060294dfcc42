import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class NoTornReadsCheck {
  private static final String METHOD = "addDeposit";
  private static final String AMOUNT = "amount_cents";

  private Catalog catalog;
  private Table orders;
  private Baseline baseline;
  private long deposit;

  @BeforeEach
  void loadSomeMonths(Catalog catalog, Random random) {
    this.catalog = catalog;
    orders = catalog.loadTable(Shop.createOrders(catalog));
    int months = 2 + random.nextInt(2);
    for (int month = 1; month <= months; month++) {
      Rows.append(orders, "2026-0" + month, Shop.orders("2026-0" + month, 1 + random.nextInt(3)));
    }
    baseline = Baseline.of(catalog, Shop.ORDERS);
    deposit = 5L + random.nextInt(40);
  }

  @Test
  @Points(2)
  void readersSeeTheOldOrdersOrTheNew(Answer answer) {
    assertOneCleanStep(answer);
  }

  @Test
  void canBeRunAgainAfterAFailedCommit(Answer answer) {
    answer.failAttempt(1, Fault.OUTAGE);

    assertThat(answer.callThrows(Exception.class, METHOD, orders, deposit))
        .as(
            diagnosis(
                "swallowed",
                "The commit failed, and your method returned as if all were well. Let the exception out."))
        .isTrue();

    baseline.assertUnchanged();
    assertOneCleanStep(answer);
  }

  private void assertOneCleanStep(Answer answer) {
    List<Record> old = Rows.read(orders);
    List<Record> wanted =
        old.stream().map(row -> row.copy(AMOUNT, (Long) row.getField(AMOUNT) + deposit)).toList();
    List<Long> seen = new ArrayList<>();
    answer.afterCommits(
        20, n -> seen.add(Rows.sum(Rows.read(catalog.loadTable(Shop.ORDERS)), AMOUNT)));

    answer.call(METHOD, orders, deposit);

    Table after = baseline.assertHistoryKept();
    assertThat(valuesOf(after, AMOUNT))
        .as(
            diagnosis(
                "wrong-orders",
                "Each order should be there once, with the deposit in its amount. An overwrite removes only the files that you tell it to."))
        .isEqualTo(wanted.stream().map(row -> row.getField(AMOUNT)).toList());
    assertThat(Rows.read(after).equals(wanted))
        .as(diagnosis("changed-orders", "Only the amounts should change."))
        .isTrue();
    long oldTotal = Rows.sum(old, AMOUNT);
    long newTotal = Rows.sum(wanted, AMOUNT);
    assertThat(seen.stream().filter(total -> total != oldTotal).distinct().toList())
        .as(
            diagnosis(
                "torn-read",
                "These are the totals that a reader got after your commits. It should go from "
                    + oldTotal
                    + " to "
                    + newTotal
                    + " in one step, so remove the old files and add the new ones in the same commit."))
        .isEqualTo(List.of(newTotal));
    assertThat(Rows.files(after).size())
        .as(
            diagnosis(
                "files-merged",
                "Keep a file for each month. One commit can add any number of files."))
        .isEqualTo(Rows.files(orders).size());
  }
}
