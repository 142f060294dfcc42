import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.util.SnapshotUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class AppendExactlyOnceCheck {
  private static final String METHOD = "loadBatch";

  private final List<Object> othersIds = new ArrayList<>();
  private Answer answer;
  private Table table;
  private Baseline baseline;
  private String batch;
  private List<Record> rows;
  private DataFile file;

  @BeforeEach
  void createTheOrders(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    table = catalog.loadTable(Shop.createOrders(catalog));
    table
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    anotherJobAppends("2026-01");
    baseline = Baseline.of(catalog, Shop.ORDERS);
    batch = "till-" + random.nextInt(1000);
    rows = Shop.orders("2026-0" + (4 + random.nextInt(6)), 2 + random.nextInt(3));
    file = Rows.write(table, "batch", rows);
    answer.ifItThrows(
        CommitStateUnknownException.class,
        diagnosis("gave-up-early", "No more than two losses came in a row. Try again."));
    answer.ifItThrows(
        ValidationException.class,
        diagnosis("refusal-escaped", "If the batch is there already, return normally."));
  }

  @Test
  @Points(2)
  void landsOnceAfterALostRequestAndALostReply() {
    answer.failAttempt(1, Fault.REQUEST_LOST);
    answer.failAttempt(2, Fault.REPLY_LOST);
    answer.afterCommits(1, n -> anotherJobAppends("2026-02"));

    answer.call(METHOD, table, batch, file);

    assertOnce(
        "blind-retry",
        "A request was lost, then a reply, and then another job committed. An unknown outcome can be either: look for the batch's name among all the ancestors.");
  }

  @Test
  void loadsARolledBackBatchAgainAndThenNoMore() {
    anotherRunLoadsTheBatch();
    table.manageSnapshots().rollbackTo(table.currentSnapshot().parentId()).commit();
    answer.failAttempt(1, Fault.REQUEST_LOST);
    answer.failAttempt(2, Fault.REQUEST_LOST);

    answer.call(METHOD, table, batch, file);
    assertOnce(
        "rolled-back",
        "An earlier load of this batch was rolled back, and then two requests were lost. Only ancestors count, and it takes a third attempt.");

    answer.call(METHOD, table, batch, Rows.write(table, "rerun", rows));
    assertOnce(
        "rerun",
        "The job ran again, with the same name and a new file. Test for the name in the first attempt too.");
  }

  @Test
  @Points(2)
  void yieldsToACopyOfTheJobThatSwapsFirst() {
    answer.beforeCommits(1, n -> anotherRunLoadsTheBatch());

    answer.call(METHOD, table, batch, file);

    assertOnce(
        "check-outside-commit",
        "Another run loaded the batch just before your swap, and Iceberg retried your append on top of it. The test has to run inside each attempt of the commit.");
  }

  @Test
  void givesUpAloudAndKeepsTheFile() {
    answer.beforeCommits(25, n -> answer.failAttempt(n, Fault.REQUEST_LOST));

    boolean threw = answer.callThrows(Exception.class, METHOD, table, batch, file);

    assertFileKept();
    if (threw) {
      baseline.assertUnchanged();
    } else {
      assertOnce(
          "swallowed",
          "Request after request was lost, and you returned as if the batch were loaded. Let the last exception out.");
    }
  }

  private void anotherJobAppends(String month) {
    List<Record> orders = Shop.orders(month, 2);
    Rows.append(table, month, orders);
    othersIds.addAll(idsOf(orders));
  }

  private void anotherRunLoadsTheBatch() {
    table.newAppend().appendFile(Rows.write(table, "copy", rows)).set("batch-id", batch).commit();
  }

  private static List<Object> idsOf(List<Record> orders) {
    return orders.stream().map(order -> order.getField("order_id")).toList();
  }

  private void assertFileKept() {
    assertThat(table.io().newInputFile(file.location()).exists())
        .as(
            diagnosis(
                "deleted-file",
                "You deleted the data file after an unknown outcome. Such a commit may have gone through, or may still, and then the table needs that file."))
        .isTrue();
  }

  private void assertOnce(String mistake, String advice) {
    Table now = baseline.assertHistoryKept();
    if (Rows.files(now).stream().anyMatch(live -> live.location().equals(file.location()))) {
      assertFileKept();
    }
    List<Object> ids = valuesOf(now, "order_id");
    assertThat(ids.stream().filter(othersIds::contains).toList())
        .as(
            diagnosis(
                "lost-rival",
                "Another job's orders are gone. A rollback does that, and so does calling commit() twice on one object. Make a new append for each attempt."))
        .isEqualTo(othersIds);
    assertThat(ids.stream().filter(id -> !othersIds.contains(id)).toList())
        .as(diagnosis(mistake, advice))
        .isEqualTo(idsOf(rows));
    List<String> names = new ArrayList<>();
    SnapshotUtil.currentAncestors(now).forEach(s -> names.add(s.summary().get("batch-id")));
    assertThat(names.stream().filter(batch::equals).count())
        .as(diagnosis("batch-name", "Exactly one ancestor must have the name under batch-id."))
        .isEqualTo(1);
  }
}
