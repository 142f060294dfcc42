import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.snapshotsOf;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class NightlyPipelineCheck {
  private static final String METHOD = "runNight";
  private static final long KEEP_ALL = 0;
  private static final String ONCE = "The batch should be in the table once.";

  private final List<Record> books = new ArrayList<>();
  private final List<Types.NestedField> newColumns = new ArrayList<>();
  private Answer answer;
  private Catalog catalog;
  private Random random;
  private Table table;
  private Baseline baseline;
  private String batch;
  private List<Record> rows;
  private long nextOrder = 100;

  @BeforeEach
  void createTheTable(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    table.updateSchema().addColumn("batch", Types.StringType.get()).commit();
    table.updateProperties().set("commit.retry.min-wait-ms", "1").commit();
    append("till");
    baseline = Baseline.of(catalog, Shop.ORDERS);
    batch = "night-" + random.nextInt(1000);
    rows = orders(batch, table.schema());
    for (Class<? extends Throwable> trouble :
        List.of(
            CommitFailedException.class,
            ValidationException.class,
            CommitStateUnknownException.class)) {
      answer.ifItThrows(
          trouble,
          diagnosis(
              "gave-up",
              "There were at most two troubles in this run. Refresh, look at what is left to do, and build that change anew."));
    }
  }

  @Test
  void loadsABatch() {
    run();

    assertBalanced("doubled", ONCE);
    assertOneSwap("A load is one swap, and a table of two files needs no compaction.");
  }

  @Test
  void refusesABadBatchAndTakesItOnceItIsMended() {
    Record last = rows.get(rows.size() - 1);
    for (long amount : List.of(0L, -1L - random.nextInt(500))) {
      last.setField("amount_cents", amount);
      assertThat(
              answer.callThrows(
                  IllegalArgumentException.class, METHOD, table, batch, rows, KEEP_ALL))
          .as(diagnosis("not-refused", "The last row has an amount of " + amount + " cents."))
          .isTrue();
      baseline.assertUnchanged();
    }
    last.setField("amount_cents", 1L);

    run();

    assertBalanced("doubled", ONCE);
  }

  @Test
  @Points(2)
  void addsNewColumnsTogetherWithTheirRows() {
    widenTheBatch();

    run();

    assertBalanced("doubled", ONCE);
    assertOneSwap("Readers could see the columns without the rows. Use a transaction.");
  }

  @Test
  @Points(2)
  void outlastsARival() {
    widenTheBatch();
    answer.beforeCommits(2, n -> append("till"));

    run();

    assertBalanced("doubled", ONCE);
  }

  @Test
  @Points(2)
  void yieldsToASecondCopyOfTheJob() {
    answer.beforeCommits(1, n -> loadAsAnotherRun());

    run();

    assertBalanced(
        "check-outside-commit",
        "Another run loaded the batch after you had looked, and Iceberg retried your commit on top of it. Have the commit validate what you read.");
  }

  @Test
  @Points(2)
  void outlastsALostRequestAndALostReply() {
    answer.failAttempt(1, Fault.REQUEST_LOST);
    answer.failAttempt(2, Fault.REPLY_LOST);

    run();

    assertBalanced("blind-retry", "A commit whose reply was lost had gone through. Look first.");
  }

  @Test
  @Points(2)
  void reportsAnOutageAndSucceedsInTheNextRun() {
    widenTheBatch();
    answer.beforeCommits(Integer.MAX_VALUE, n -> answer.failAttempt(n, Fault.OUTAGE));

    assertThat(answer.callThrows(Exception.class, METHOD, table, batch, rows, KEEP_ALL))
        .as(diagnosis("swallowed", "The catalog was down, and you returned as if all were well."))
        .isTrue();
    baseline.assertUnchanged();
    answer.beforeCommits(0, n -> {});
    run();

    assertBalanced("doubled", ONCE);
  }

  @Test
  void commitsNothingInASecondRun() {
    run();
    run();

    assertBalanced("doubled", "The second run loaded the batch again. Look before you load.");
    assertOneSwap("The second run had nothing to do, and should have committed nothing.");
  }

  @Test
  @Points(2)
  void remembersABatchWhoseSnapshotHasExpired() {
    run();
    append("till");
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    baseline = Baseline.of(catalog, Shop.ORDERS);

    run();

    assertBalanced(
        "forgot-after-expiry",
        "The batch's snapshot was expired, and its summary with it. Its rows were still there to ask.");
  }

  @Test
  void loadsABatchAgainAfterARollback() {
    long before = table.currentSnapshot().snapshotId();
    run();
    catalog.loadTable(Shop.ORDERS).manageSnapshots().rollbackTo(before).commit();

    run();

    assertThat(Rows.read(catalog.loadTable(Shop.ORDERS)))
        .as(
            diagnosis(
                "remembered-after-rollback",
                "The batch was rolled back, and you took it for loaded. A rollback moves main, and leaves properties and the list of snapshots as they are."))
        .hasSizeGreaterThan(books.size());
    assertBalanced("doubled", ONCE);
  }

  @Test
  void compactsFromTheFourthFile() {
    append("till");
    run();
    assertOneSwap("Three data files need no compaction.");
    books.addAll(rows);
    batch += "-b";
    rows = orders(batch, table.schema());

    run();

    assertCompacted(assertBalanced("doubled", ONCE), "The load made it four data files.");
  }

  @Test
  @Points(2)
  void finishesTheChoresOfAnEarlierRunBesideACancellation() {
    loadAsAnotherRun();
    append("till");
    DataFile sale = append("till");
    answer.beforeCommits(1, n -> cancelTheLastOrderOf(sale));

    run();

    assertCompacted(
        assertBalanced(
            "order-back",
            "An order was cancelled while you compacted, and your copy has it. A rewrite notices that, and then you must read again."),
        "The batch was loaded already, and the table had four data files. Tidy up all the same.");
  }

  @Test
  @Points(2)
  void expiresWhatIsOldAndNotTagged() {
    long tagged = table.currentSnapshot().snapshotId();
    table.manageSnapshots().createTag("reported", tagged).commit();
    DataFile sale = append("till");
    long old = table.currentSnapshot().snapshotId();
    long keepSince = table.currentSnapshot().timestampMillis() + 1;
    while (System.currentTimeMillis() < keepSince) {
      Thread.onSpinWait();
    }
    cancelTheLastOrderOf(sale);
    long young = table.currentSnapshot().snapshotId();

    answer.call(METHOD, table, batch, rows, keepSince);

    Table now = catalog.loadTable(Shop.ORDERS);
    assertThat(snapshotsOf(now))
        .as(diagnosis("expired-too-much", "Keep the young snapshots and the tagged one."))
        .contains(tagged, young);
    assertThat(snapshotsOf(now))
        .as(diagnosis("not-expired", "An old snapshot is still there. Give the expiry an age."))
        .doesNotContain(old);

    append("till");
    answer.call(METHOD, table, batch, rows, keepSince + Duration.ofDays(1).toMillis());

    assertThat(snapshotsOf(catalog.loadTable(Shop.ORDERS)))
        .as(
            diagnosis(
                "not-expired",
                "Every snapshot was old enough to go, so only the current and the tagged one should be left. Expire in every run, after the compaction."))
        .hasSize(2);
    assertBalanced("doubled", ONCE);
  }

  private void run() {
    answer.call(METHOD, table, batch, rows, KEEP_ALL);
  }

  private List<Record> orders(String name, Schema schema) {
    List<Record> orders = new ArrayList<>();
    for (Record order : Shop.orders("2026-01", 2 + random.nextInt(3))) {
      Record row = GenericRecord.create(schema);
      Shop.ORDERS_SCHEMA.columns().forEach(c -> row.setField(c.name(), order.getField(c.name())));
      row.setField("order_id", ++nextOrder);
      row.setField("batch", name);
      orders.add(row);
    }
    return orders;
  }

  private void widenTheBatch() {
    String number = "cents_" + random.nextInt(100);
    String text = "note_" + random.nextInt(100);
    newColumns.add(Types.NestedField.optional(50, number, Types.LongType.get()));
    newColumns.add(Types.NestedField.optional(51, text, Types.StringType.get()));
    List<Types.NestedField> columns = new ArrayList<>(table.schema().columns());
    columns.addAll(newColumns);
    rows = orders(batch, new Schema(columns));
    for (Record row : rows) {
      row.setField(number, 1L + random.nextInt(99));
      row.setField(text, "to go");
    }
  }

  private DataFile append(String name) {
    List<Record> sales = orders(name, table.schema());
    DataFile file = Rows.write(table, name, sales);
    table.newAppend().appendFile(file).commit();
    books.addAll(sales);
    return file;
  }

  private void loadAsAnotherRun() {
    table.newAppend().appendFile(Rows.write(table, "twin", rows)).set("batch-id", batch).commit();
  }

  /** Rewrites the file of the latest append, whose orders are the last in the books. */
  private void cancelTheLastOrderOf(DataFile sale) {
    List<Record> rest = books.subList(books.size() - (int) sale.recordCount(), books.size() - 1);
    table.newOverwrite().deleteFile(sale).addFile(Rows.write(table, "mended", rest)).commit();
    books.remove(books.size() - 1);
  }

  /** The table has the batch and everyone else's orders, each once, with all their values. */
  private Table assertBalanced(String tooMany, String advice) {
    Table now = baseline.assertHistoryKept();
    for (Types.NestedField column : newColumns) {
      assertThat(columnsOf(now))
          .as(diagnosis("no-column", "The rows have a column that the table lacks. Add it."))
          .contains(column.name());
      Types.NestedField added = now.schema().findField(column.name());
      assertThat(added.isOptional() && added.type().equals(column.type()))
          .as(diagnosis("wrong-column", column.name() + " should be an optional " + column.type()))
          .isTrue();
    }
    List<String> found = entries(Rows.read(now));
    assertThat(found)
        .as(
            diagnosis(
                "not-loaded",
                "The batch's rows, or some of their values, are missing. Write the file for the table as it is with its new columns, and commit it."))
        .containsAll(entries(rows));
    assertThat(found)
        .as(diagnosis("lost-rows", "Other orders are missing. Remove only what you have copied."))
        .containsAll(entries(books));
    assertThat(found).as(diagnosis(tooMany, advice)).hasSize(books.size() + rows.size());
    return now;
  }

  private void assertOneSwap(String advice) {
    assertThat(answer.commits()).as(diagnosis("several-swaps", advice)).isEqualTo(1);
  }

  private static void assertCompacted(Table now, String advice) {
    assertThat(Rows.files(now).size()).as(diagnosis("not-compacted", advice)).isEqualTo(1);
    assertThat(now.currentSnapshot().operation())
        .as(diagnosis("not-a-rewrite", "A compaction changes no row, and newRewrite() says so."))
        .isEqualTo(DataOperations.REPLACE);
  }

  /** Each row's values by name, without nulls, so that rows of different schemas compare. */
  private static List<String> entries(List<Record> records) {
    List<String> entries = new ArrayList<>();
    for (Record row : records) {
      Map<String, Object> values = new TreeMap<>();
      row.struct().fields().stream()
          .map(Types.NestedField::name)
          .filter(name -> row.getField(name) != null)
          .forEach(name -> values.put(name, row.getField(name)));
      entries.add(values.toString());
    }
    return entries;
  }
}
