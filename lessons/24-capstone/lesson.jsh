// = A week at the shop
// :part: Tables that grow and change
// :summary: One pipeline loads, evolves, races, fails, recovers and tidies up, and proves each step.
//
// Each lesson so far has had a table to itself, and one thing going wrong. In production they all
// share a table, and the mend for one trouble can undo the mend for another. So here is a bad week
// for one pipeline: a lost reply, a new column, three jobs at once, a wrong deployment, and the
// weekend's tidying. Are the books still right on Monday?
//
// There is next to no new API in this lesson. Before you read a step's code, decide how you would
// write it. The new thing is a habit. A kiosk does not trust its till just because it showed no
// error: at closing time somebody counts the drawer. We will count the drawer after every step.

import java.time.YearMonth;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

// [#books]
// == The table, and the books
//
// The table is partitioned by month, and from its first day it deletes old metadata files, as in
// lesson 23.

var catalog = Scratch.catalog("Pipeline");
var readers = Scratch.catalog("");  // no name, so it stays out of the pictures
catalog.createNamespace(Namespace.of("shop"));

Table orders = catalog.buildTable(Shop.ORDERS, Shop.ORDERS_SCHEMA).
    withPartitionSpec(PartitionSpec.builderFor(Shop.ORDERS_SCHEMA).month("ordered_at").build()).
    withProperty("write.metadata.delete-after-commit.enabled", "true").
    create();

// The *books* are a plain list of what the table ought to hold, which we keep without Iceberg's
// help. `balanced` compares them with what a new reader finds, order by order, since two errors can
// cancel out in a total. `check` stops the lesson if a claim is false.

List<Record> books = new ArrayList<>();

List<String> entries(List<Record> rows) {
  return rows.stream().
      map(row -> row.getField("order_id") + ":" + row.getField("amount_cents")).sorted().toList();
}

Table fresh() { return readers.loadTable(Shop.ORDERS); }

boolean balanced() { return entries(Rows.read(fresh())).equals(entries(books)); }

void check(String claim, boolean holds) {
  if (!holds) {
    throw new AssertionError("Not true: " + claim);
  }
  System.out.println("checked: " + claim);
}

check("the empty table matches the empty books", balanced());

// [#load]
// == Monday: a reply is lost
//
// The shop is moving its monthly exports into the table. The loader is lesson 11's: it names each
// batch in the snapshot's summary, tests for that name inside the commit, and repeats until it gets
// an answer. We lose the reply for February, and then the scheduler runs the whole job again.

boolean has(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (batch.equals(snapshot.summary().get("batch-id"))) {
      return true;
    }
  }
  return false;
}

void load(Table table, String batch, List<Record> rows) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (has(SnapshotUtil.currentAncestors(table), batch)) {
      return;
    }
    try {
      table.newAppend().appendFile(Rows.write(table, batch, rows)).
          set("batch-id", batch).
          validateWith(ancestors -> !has(ancestors, batch)).
          commit();
      return;
    } catch (CommitStateUnknownException | CommitFailedException | ValidationException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}

catalog.afterSwap(2, n -> {
  if (n == 2) {
    throw new CommitStateUnknownException(new IOException("No reply from the catalog"));
  }
});
for (String month : List.of("2026-01", "2026-02", "2026-01", "2026-02")) {
  load(orders, month, Shop.orders(month));
}
books.addAll(Shop.orders("2026-01"));
books.addAll(Shop.orders("2026-02"));

check("the books balance", balanced());
check("four runs made two snapshots", fresh().history().size() == 2);

// The accountant reports on these two months, and wants to be able to repeat that report whatever
// happens next. That is what a tag is for.

orders.manageSnapshots().createTag("reported", orders.currentSnapshot().snapshotId()).commit();
List<String> reported = entries(books);

// [#evolve]
// == Tuesday: the tills take tips
//
// March's export has a new column. The column and its first rows should arrive together, so they go
// in one transaction. Just before its swap, a till delivers a late order for January.
//
// [predict]
// ====
// The till only appends, and changes no column. How many times does the loop go round?
//
// * [ ] Once: Iceberg retries the transaction by itself.
// * [x] Twice: the first transaction fails as a whole.
// * [ ] Three times, and then it gives up.
//
// An append can be built again on a newer table, but a schema change cannot, as lessons 8 and 12
// showed. With this catalog any commit defeats it, and it takes March's rows down with it. The
// second round starts from a refreshed handle, and meets no rival.
// ====

Table till = Scratch.catalog("Till").loadTable(Shop.ORDERS);

void lateOrder(long id) {
  var late = List.of(Shop.order(id, 2, "2026-01-31T17:45", "mocha", 420));
  load(till, "late-" + id, late);
  books.addAll(late);
}

catalog.beforeSwap(1, n -> lateOrder(105));

for (int round = 1; round <= 3; round++) {
  orders.refresh();
  Transaction tips = orders.newTransaction();
  tips.updateSchema().addColumn("tip_cents", Types.LongType.get()).commit();
  List<Record> march = Shop.orders("2026-03").stream().
      map(row -> Rows.of(tips.table().schema(),
          row.get(0), row.get(1), row.get(2), row.get(3), row.get(4), 50L)).toList();
  tips.newAppend().appendFile(Rows.write(tips.table(), "2026-03", march)).
      set("batch-id", "2026-03").
      validateWith(ancestors -> !has(ancestors, "2026-03")).
      commit();
  try {
    tips.commitTransaction();
    System.out.println("round " + round + " succeeded");
    break;
  } catch (CommitFailedException e) {
    System.out.println("round " + round + " lost");
    if (round == 3) {
      throw e;
    }
  }
}
books.addAll(Shop.orders("2026-03"));

check("the books balance", balanced());
check("March has its tips", Rows.sum(Rows.read(fresh()), "tip_cents") == 4 * 50);
check("the nine older orders have none",
    Rows.read(fresh()).stream().filter(row -> row.getField("tip_cents") == null).count() == 9);

// [#race]
// == Wednesday: three jobs want January
//
// The pipeline has to cancel order 101, and the help desk order 102. Each rewrites the month
// without its order, so each must say what it read, as in lesson 9. A job that is refused goes back
// to the reading. The help desk gets in just before the pipeline's first swap, and the till just
// before its second.
//
// [predict]
// ====
// The till's new order for January touches no file that the pipeline replaces. Is the pipeline
// refused once, or twice?
//
// * [ ] Once: only the help desk changed what it read.
// * [x] Twice.
//
// The overwrite removes *all* of January by a filter, which would take the till's new file too.
// `validateNoConflictingData` is there to notice that. Without it the job would be refused once,
// and order 106 would vanish.
// ====

Expression month(String month) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", month + "-01T00:00:00"),
      Expressions.lessThan("ordered_at", YearMonth.parse(month).plusMonths(1) + "-01T00:00:00"));
}

List<Record> rowsOf(Table table, String month) {
  return Rows.read(IcebergGenerics.read(table).where(month(month)).build());
}

void cancel(Table table, String month, long id) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    var rest = rowsOf(table, month).stream().filter(row -> !row.get(0).equals(id)).toList();
    OverwriteFiles change = table.newOverwrite().overwriteByRowFilter(month(month)).
        validateFromSnapshot(table.currentSnapshot().snapshotId()).
        validateNoConflictingDeletes().
        validateNoConflictingData();
    Rows.writeAll(table, "without-" + id, rest).forEach(change::addFile);
    try {
      change.commit();
      return;
    } catch (ValidationException e) {
      System.out.println("cancelling " + id + ": refused");
      if (attempt == 3) {
        throw e;
      }
    }
  }
}

Table helpDesk = Scratch.catalog("Help desk").loadTable(Shop.ORDERS);
catalog.beforeSwap(2, n -> {
  if (n == 1) {
    cancel(helpDesk, "2026-01", 102);
  } else {
    lateOrder(106);
  }
});

cancel(orders, "2026-01", 101);
books.removeIf(row -> Set.of(101L, 102L).contains(row.get(0)));

check("the books balance", balanced());
Show.rows(rowsOf(fresh(), "2026-01"));

// Both cancellations hold, and both late orders are there. The result is what taking turns would
// have given, and nobody took a lock.
//
// picture::race[title="The pipeline reads January three times before its change gets in"]

// [#bad-write]
// == Thursday: a bad write
//
// Someone loads April with a script from their laptop. It was made for a test table, so it adds a
// column for debugging, and overwrites everything. Before anyone notices, the till delivers another
// order.

Table laptop = Scratch.catalog("Laptop").loadTable(Shop.ORDERS);
laptop.updateSchema().addColumn("debug", Types.StringType.get()).commit();
laptop.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue()).
    addFile(Rows.write(laptop, "april-by-hand", Shop.orders("2026-04"))).
    commit();
books.addAll(Shop.orders("2026-04"));

lateOrder(107);

check("the books do NOT balance", !balanced());

// Every one of those commits was atomic, consistent, isolated and durable. Only the books can tell
// that one was wrong, and the summaries tell which.

var story = new ArrayList<List<Object>>();
for (Snapshot snapshot : SnapshotUtil.currentAncestors(fresh())) {
  Map<String, String> summary = snapshot.summary();
  story.add(0, List.of(snapshot.snapshotId(), snapshot.operation(),
      summary.getOrDefault("batch-id", "-"), summary.get("total-records")));
}
Show.grid(List.of("snapshot", "operation", "batch", "rows after"), story);

// A cancellation takes away one row. The last overwrite took away far more, and one good append
// has landed on top of it.

// [#rollback]
// == Friday: back, and forward again
//
// We stop the writers, so that nothing more lands on the bad snapshot, and go back to its parent.
//
// [predict]
// ====
// What is left to do after the rollback, besides loading April properly?
//
// * [ ] Nothing: the table is as it should be.
// * [ ] Load order 107 again.
// * [x] Load order 107 again, and drop the column `debug`.
//
// A rollback moves `main`, and does nothing else. The good append came after the bad write, so it
// is undone too. The schema is not part of what moves, so the column stays.
// ====

orders.refresh();
Snapshot bad = orders.snapshot(orders.currentSnapshot().parentId());
orders.manageSnapshots().rollbackTo(bad.parentId()).commit();

check("order 107 went with the bad write",
    rowsOf(fresh(), "2026-01").stream().noneMatch(row -> row.get(0).equals(107L)));
check("the debug column did not", fresh().schema().findField("debug") != null);

// Here Monday's work pays off. The rollback took the batch names away together with their rows. So
// we need not work out what is missing: we offer the batches again, and the loader skips those that
// the table still has.

orders.updateSchema().deleteColumn("debug").commit();
for (String month : List.of("2026-01", "2026-02", "2026-03", "2026-04")) {
  load(orders, month, Shop.orders(month));
}
load(till, "late-107", books.stream().filter(row -> row.get(0).equals(107L)).toList());

check("the books balance", balanced());

// The books no longer have orders 101 and 102, so this also shows that offering January again did
// not bring them back.
//
// picture::history[table=shop.orders,title="The bad write and the order after it are on a dead end"]

// [#maintain]
// == The weekend: tidying up
//
// January is in two files, and the till is still at it. We compact that one partition, and then
// expire. Our "now" stands for a cut-off of some days ago: with a cut-off like this one on Thursday
// night, Friday's rollback would have been impossible.

orders.refresh();
RewriteFiles rewrite = orders.newRewrite().
    validateFromSnapshot(orders.currentSnapshot().snapshotId()).
    dataSequenceNumber(orders.currentSnapshot().sequenceNumber());
try (var tasks = orders.newScan().filter(month("2026-01")).planFiles()) {
  tasks.forEach(task -> rewrite.deleteFile(task.file()));
}
rewrite.addFile(Rows.write(orders, "compacted", rowsOf(orders, "2026-01")));

catalog.beforeSwap(1, n -> lateOrder(108));
rewrite.commit();
orders.expireSnapshots().expireOlderThan(System.currentTimeMillis()).commit();

check("the books balance", balanced());
check("the bad snapshot is gone", fresh().snapshot(bad.snapshotId()) == null);
check("Monday's report can still be repeated", reported.equals(entries(Rows.read(
    IcebergGenerics.read(fresh()).useSnapshot(fresh().snapshot("reported").snapshotId()).build()))));

// What is in the data folder that neither of the two remaining snapshots reads?

Set<String> inUse = new HashSet<>();
for (Snapshot snapshot : orders.snapshots()) {
  try (var tasks = orders.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
    tasks.forEach(task -> inUse.add(task.file().location()));
  }
}
List<String> leftovers = new ArrayList<>();
for (FileInfo file : new NioFileIO().listPrefix(orders.location() + "/data/")) {
  if (!inUse.contains(file.location())) {
    leftovers.add(Show.name(file.location()));
  }
}
leftovers.stream().sorted().forEach(System.out::println);
check("each of the three lost rounds left one data file", leftovers.size() == 3);

// One is from Tuesday and two are from Wednesday. The laptop's file is not among them: it was in a
// snapshot, so expiry deleted it. We leave these three. They are seconds old, and lesson 23's
// orphan removal will take them when no writer can still want them.

// [#replay]
// == Monday again: two right things make a wrong one
//
// The scheduler offers February once more. That has been harmless twice already.
//
// [predict]
// ====
// February's rows are in the table. What does the loader do?
//
// * [ ] Nothing, as before.
// * [ ] Nothing, since the tag has kept February's snapshot.
// * [x] It loads February again.
//
// The loader looks for the name among the ancestors of the current snapshot, and expiry has cut that
// chain. The tag did keep February's snapshot, but no chain of parents leads to it any more.
// ====

load(orders, "2026-02", Shop.orders("2026-02"));

check("the books do NOT balance", !balanced());
check("February is there twice", rowsOf(fresh(), "2026-02").size() == 2 * 4);

// The loader was right, and so was the expiry. Between them lay an assumption, one of lesson 11's
// limits: that no batch is offered again after its snapshot has expired. No test of either
// job alone would find this.

// [#ask-the-rows]
// == The mend: ask the rows
//
// You can keep snapshots for longer than any batch might be repeated. Or you can look for the batch
// where expiry cannot reach, in the rows themselves. Our batches are months, so the question is
// "does the table have any order of this month?". That is a read before a write, and lesson 9 showed
// how to make it safe: an overwrite that removes nothing, and is refused if a rival has added what
// we looked for.

void loadIfAbsent(Table table, String month) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (!rowsOf(table, month).isEmpty()) {
      return;
    }
    try {
      table.newOverwrite().addFile(Rows.write(table, month, Shop.orders(month))).
          validateFromSnapshot(table.currentSnapshot().snapshotId()).
          conflictDetectionFilter(month(month)).
          validateNoConflictingData().
          commit();
      return;
    } catch (CommitStateUnknownException | CommitFailedException | ValidationException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}

// We roll the second February back. Then we offer every month again, with May as a new one, and
// let another copy of the job load May just before we do.

orders.manageSnapshots().rollbackTo(orders.currentSnapshot().parentId()).commit();

Table twin = Scratch.catalog("Second copy").loadTable(Shop.ORDERS);
catalog.beforeSwap(1, n -> loadIfAbsent(twin, "2026-05"));
for (int number = 1; number <= 5; number++) {
  loadIfAbsent(orders, "2026-0" + number);
}
books.addAll(Shop.orders("2026-05"));

check("the books balance", balanced());
check("March's tips came through the week", Rows.sum(Rows.read(fresh()), "tip_cents") == 4 * 50);

// This test survives expiry and compaction, and it still follows a rollback. But a month is a poor
// name for a batch: one late order that came before its month's export would make the loader skip
// that export. It is better to give each row a column with its batch's name, and to ask for that.
// You will, in the exercise.

// [#limits]
// == Where the guarantee ends
//
// * Iceberg kept every commit whole, and told the losers. The rest was ours: naming the batches,
// saying what we read, choosing what to keep, and noticing the bad write.
// * Readers saw the bad write from Thursday to Friday, and a rollback does not reach into their
// reports. Writing to a branch and checking it there, as in lesson 21, would have kept it from them,
// but only if the laptop had had no right to commit to `main`. That is up to the catalog.
// * Friday's repair needed the exports. Keep your sources for at least as long as your snapshots.
// * Our books hold every order. Real ones hold counts and totals for each batch, taken from the
// source. They are worth something only if they do not come from the table.
// * Asking the rows has its own gap: a batch whose rows have all been deleted looks as if it had
// never been loaded.
// * It was one table. With a second, you are back at lessons 13 and 15.

// == Summary
//
// You can now build a pipeline that may be run twice, raced, interrupted and tidied, and you can
// show that its table is right. For any job that writes, ask four questions. What if it runs again?
// What did it read, and does its commit say so? What if it never hears back? And what does it need
// from the history that somebody else may expire? The exercise asks you to write such a job from
// an empty page, and the labs take the same ideas to real servers.
//
// [reflect]
// ====
// The shop asks you how many days of snapshots to keep. What do you need to know before you answer?
//
// The longest of four times: how long a query or a writing job can run, how far an incremental
// reader can fall behind, how long a bad write can go unnoticed, with a long weekend in it, and how
// late a batch can be offered again, if its name lives in a summary. Keep more than that, and tag
// what must last longer. Against it stand the cost of storage, and any duty to erase deleted rows.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#goals[what the format sets out to do] in
// the spec, and https://iceberg.apache.org/docs/latest/reliability/[reliability] and
// https://iceberg.apache.org/docs/latest/maintenance/[maintenance] in the docs.
