// = Several changes in one swap
// :part: What ACID means here
// :summary: A transaction stages several changes to one table, and publishes them all or none.
//
// The last lessons followed one commit through races, crashes and lost replies. But a job often
// needs more than one operation. The kiosks have taken tips since February, and the table must
// catch up: it needs a new column, February's old rows must go, and the rows with tips must come
// in. As three commits, that shows readers a table with no February, as in lesson 6, and a crash in
// the middle leaves it so. How do you make one change out of three?
//
// Think of Git again. You can commit as often as you like on your own machine, each commit building
// on the last, and nobody knows. Then one push publishes them all. An Iceberg *transaction* works
// like that. It is a private draft of one table's metadata, which you change step by step and then
// publish with one swap of the pointer.

import java.time.YearMonth;
import org.apache.iceberg.*;
import org.apache.iceberg.expressions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

// [#before]
// == The table, and someone who watches it
//
// We start with January and February. `look` is a reader with a connection of its own, which loads
// the table anew each time. `month` builds a filter for one month's orders.

var catalog = Scratch.catalog("Job");
var readers = Scratch.catalog("Reader");
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01", "2026-02"));

void look(String moment) {
  Table table = readers.loadTable(Shop.ORDERS);
  System.out.printf("%s, a reader sees %d columns and the orders%n  %s%n",
      moment, table.schema().columns().size(),
      Rows.read(table).stream().map(row -> row.getField("order_id")).toList());
}

Expression month(String month) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", month + "-01T00:00:00"),
      Expressions.lessThan("ordered_at",
          YearMonth.parse(month).plusMonths(1) + "-01T00:00:00"));
}

look("Before the job");

// An order's id starts with the number of its month, so you can see at a glance which months are
// there.

// [#stage-column]
// == A commit that commits nothing
//
// `newTransaction()` starts a draft from the metadata that the handle holds. A `Transaction` offers
// the operations that you know from `Table`, and you finish each with `commit()`, as always. Its
// method `table()` shows the draft as if it were a table.
//
// [predict]
// ====
// We add the column through the transaction, and `commit()` returns. Who sees `tip_cents`?
//
// * [ ] Everyone who loads the table from now on.
// * [ ] The handle `orders` and the draft, but no other connection.
// * [x] Only the draft.
//
// Inside a transaction, `commit()` only *stages* the change: it applies it to the draft, in your
// program's memory. The catalog has heard nothing, and nor has the handle that the draft came from.
// ====

Transaction tips = orders.newTransaction();
tips.updateSchema().addColumn("tip_cents", Types.LongType.get()).commit();

System.out.printf("The draft has %d columns, and the handle has %d%n",
    tips.table().schema().columns().size(), orders.schema().columns().size());
look("After commit()");

// The name misleads, but it has a reason. This is the very same `UpdateSchema` as outside a
// transaction. It commits to whatever it came from, and cannot tell a draft from a catalog.

// [#stage-rows]
// == Each step builds on the last
//
// Now we take February out, and put it in again with tips. The new file needs the new column's
// field id, which so far only the draft knows. So we write it for `tips.table()`. A file that was
// written for `orders` would have no such column, and its tips would read as null. (`row.get(0)`
// takes a value by its position.)

tips.newDelete().deleteFromRowFilter(month("2026-02")).commit();
look("After the delete");

DataFile withTips = Rows.write(tips.table(), "2026-02-tips",
    Shop.orders("2026-02").stream().map(row -> Rows.of(tips.table().schema(),
        row.get(0), row.get(1), row.get(2), row.get(3), row.get(4), 50L)).toList());
tips.newAppend().appendFile(withTips).commit();
look("After the append");

void countFiles() {
  var files = new NioFileIO().listPrefix(orders.location());
  System.out.printf("in storage: %d data files, %d manifest lists, %d metadata files%n",
      files.stream().filter(f -> f.location().endsWith(".parquet")).count(),
      files.stream().filter(f -> Show.name(f.location()).startsWith("snap-")).count(),
      files.stream().filter(f -> f.location().endsWith(".metadata.json")).count());
}

countFiles();

// The reader never missed February. Yet staging is real work: besides the new data file, there are
// two more manifest lists than the table's two commits account for. The delete and the append have
// each written a whole snapshot. What is missing is a metadata file that leads to them. There is
// still one for the creation and one for each month.

// [#one-swap]
// == Publish the draft
//
// `commitTransaction()` is the real commit.
//
// [predict]
// ====
// We staged a schema change, a delete and an append. What does the table gain?
//
// * [ ] One metadata file and one snapshot.
// * [x] One metadata file and two snapshots.
// * [ ] Three metadata files and two snapshots.
//
// The draft is written out once, as one metadata file, and the pointer is swapped once. The steps
// are not merged, though. Each one that changed rows keeps its snapshot, just as a push keeps your
// separate commits. A schema change never makes a snapshot.
// ====

tips.commitTransaction();

look("After commitTransaction()");
countFiles();
Show.snapshots(orders);

// The column and February's new rows arrived in the same instant. All that you know about one
// commit now holds for the three steps together, because to the catalog they _are_ one commit.
//
// picture::race[from=stage-column,title="Three steps, and one swap of the pointer"]

// [#inner-snapshot]
// == The snapshot that never was current
//
// The `delete` snapshot in that list is a table without February. Can anyone end up reading it?
// Lesson 4 showed that the history records which snapshot was current when. Let us compare.

var everCurrent = orders.history().stream().map(HistoryEntry::snapshotId).toList();
var lines = new ArrayList<List<Object>>();
orders.snapshots().forEach(s -> lines.add(List.of(s.snapshotId(), s.operation(),
    s.summary().get("total-records"), everCurrent.contains(s.snapshotId()))));
Show.grid(List.of("snapshot", "operation", "rows", "in the history"), lines);

// Iceberg left it out of the history, so no read by time can land on it. But it is an ancestor like
// any other, and you can reach it by its id. That sets a trap. In lesson 4 we undid a bad write by
// rolling back to its parent. Here the parent is the _middle_ of the transaction, and that rollback
// would publish the half that we took care to hide. To undo a transaction's rows, go back to the
// entry before it in the history.
//
// picture::history[table=shop.orders,title="The last two snapshots arrived together"]

// [#forgotten]
// == A first mistake: a missing commit
//
// There are now two kinds of commit to forget. We try to load March twice, and leave out one of
// them each time.

DataFile march = Rows.write(orders, "2026-03", Shop.orders("2026-03"));

Show.outcome("no commit()", () -> {
  Transaction load = orders.newTransaction();
  load.newAppend().appendFile(march);
  load.commitTransaction();
});
Show.outcome("no commitTransaction()", () -> {
  Transaction load = orders.newTransaction();
  load.newAppend().appendFile(march).commit();
});
look("After both");

// The first is caught at once: a transaction lets you neither publish nor begin another step while
// one is open. The second is the dangerous one. The code says `commit()`, nothing is thrown, and
// March is not there. When a job reports success and the table has no new snapshot, look for a path
// through the code that misses `commitTransaction()`.

// [#fails-halfway]
// == A second mistake: a step outside the draft
//
// The next job reloads January, and fails after its delete, because the till's export cannot be
// read. We run two versions of it. They differ in one word: where the delete comes from.

DataFile brokenExport() throws IOException {
  throw new IOException("January's export is cut short");
}

Show.outcome("reload.newDelete()", () -> {
  Transaction reload = orders.newTransaction();
  reload.newDelete().deleteFromRowFilter(month("2026-01")).commit();
  reload.newAppend().appendFile(brokenExport()).commit();
  reload.commitTransaction();
});
look("Then");

Show.outcome("orders.newDelete()", () -> {
  Transaction reload = orders.newTransaction();
  orders.newDelete().deleteFromRowFilter(month("2026-01")).commit();
  reload.newAppend().appendFile(brokenExport()).commit();
  reload.commitTransaction();
});
look("Then");

// The first version did no harm, and needed no `catch` for that. A `Transaction` has no
// `rollback()` or `close()`. It holds no lock, so you abandon it by not publishing it. What it had
// written stays behind as orphan files, as after the crashes of lesson 10.
//
// The second version lost January. In SQL, `BEGIN` captures all that follows on the connection.
// Here a transaction is only an object, and an operation that comes from the table commits for
// real, at once. On a good day the two versions end with the same rows, so this mistake gets
// through tests. You can spot it by the `delete` snapshot having an entry of its own in the
// history. We roll it back before we go on.

orders.manageSnapshots().rollbackTo(orders.currentSnapshot().parentId()).commit();

// [#replay]
// == A rival gets in first
//
// The export is mended, and we reload January properly. Just before our swap, a rival commits two
// files: March, and a late January order with the id 105.
//
// [predict]
// ====
// Our draft was built before the rival's commit. How does `commitTransaction()` end?
//
// * [ ] It throws, and the table keeps all of the rival's rows.
// * [ ] It succeeds, and the table keeps all of the rival's rows.
// * [x] It succeeds. March is there, and order 105 is gone.
//
// A transaction retries as the append of lesson 8 did. It loads the new metadata and *replays* its
// steps on it, in order. One of our steps says "delete January", and this time January includes the
// rival's order.
// ====

Table rival = Scratch.catalog("Rival").loadTable(Shop.ORDERS);
DataFile late = Rows.write(rival, "late",
    List.of(Shop.order(105, 1, "2026-01-31T18:55", "mocha", 420)));
DataFile january = Rows.write(orders, "2026-01-again", Shop.orders("2026-01"));
catalog.beforeSwap(1, n -> rival.newAppend().appendFile(march).appendFile(late).commit());

Show.outcome(() -> {
  Transaction reload = orders.newTransaction();
  reload.newDelete().deleteFromRowFilter(month("2026-01")).commit();
  reload.newAppend().appendFile(january).commit();
  reload.commitTransaction();
});
look("Then");

// picture::race[title="The transaction loses the swap, replays both steps, and wins"]
//
// This is the lost update of lesson 9. The word "transaction" may suggest protection from other
// writers, but it adds none: each step is checked just as it would be alone.

// [#validated]
// == Each step brings its own checks
//
// So the mend is that of lesson 9, too. Ask a step to validate, and it does so again in each
// replay. Here the rival sends its late order once more, and our job also notes in a table property
// that January is closed.

catalog.beforeSwap(1, n -> rival.newAppend().appendFile(late).commit());

Show.outcome(() -> {
  Transaction close = orders.newTransaction();
  close.updateProperties().set("closed-through", "2026-01").commit();
  close.newOverwrite().overwriteByRowFilter(month("2026-01")).
      addFile(Rows.write(orders, "2026-01-final", Shop.orders("2026-01"))).
      validateFromSnapshot(orders.currentSnapshot().snapshotId()).
      validateNoConflictingData().validateNoConflictingDeletes().commit();
  close.commitTransaction();
});
look("Then");
System.out.println("closed-through: "
    + readers.loadTable(Shop.ORDERS).properties().get("closed-through"));

// Order 105 is safe. And the property was not set, although nothing was wrong with that step. When
// one step is refused, all are, so the table cannot claim that January is closed when it is not.

// [#no-second-try]
// == A third mistake: publishing the same draft again
//
// One kind of step cannot be replayed. As lesson 8 showed, a schema change is tied to the metadata
// that it was made from, so any rival commit defeats a transaction that holds one. You get a
// `CommitFailedException`, and the tempting answer is to call `commitTransaction()` again.

Transaction addTill() {
  orders.refresh();
  Transaction draft = orders.newTransaction();
  draft.updateSchema().addColumn("till", Types.StringType.get()).commit();
  draft.updateProperties().set("tills-since", "2026-04").commit();
  return draft;
}

Transaction beaten = addTill();
Rows.append(rival, "2026-04", Shop.orders("2026-04"));

void publish(String label, Transaction draft) {
  Show.outcome(label, () -> draft.commitTransaction());
  System.out.println("  till is there: "
      + (readers.loadTable(Shop.ORDERS).schema().findField("till") != null));
}

publish("first call", beaten);
publish("second call", beaten);
publish("a new transaction", addTill());

// The second call reports success, and commits nothing. The replay had reset the draft to the
// rival's metadata and then failed at its first step, so there was no change left to publish. It
// can be worse. Had an append come before the schema change, the second call would have published
// that append alone, after the failure had deleted its manifest list, and the table could not be
// read.
//
// So *never use a transaction again after it has thrown*. Put the loop of lesson 7 around the whole
// of it: refresh, start a new transaction, stage every step, publish.

// [#create]
// == A table that is born full
//
// A transaction can also begin before its table exists. `createTable` followed by an append shows
// readers an empty table for a while, and for good if the load fails. `createTransaction()` makes
// the creation part of the draft. It is how Spark runs `CREATE TABLE ... AS SELECT`.

Transaction create =
    catalog.buildTable(Shop.STORES, Shop.STORES_SCHEMA).createTransaction();
create.newAppend().
    appendFile(Rows.write(create.table(), "stores", Shop.stores())).commit();
System.out.println("staged, and the table exists: " + readers.tableExists(Shop.STORES));

create.commitTransaction();
Show.rows(readers.loadTable(Shop.STORES));

// The first version of `shop.stores` that anyone could load has all the kiosks in it.

// [#limits]
// == Where the guarantee ends
//
// * A transaction belongs to *one table*. You got it from that table, and it swaps that table's
// pointer.
// * You cannot query the draft. `table()` gives you its schema and snapshots, but a scan of it
// throws `UnsupportedOperationException`.
// * It knows nothing of what you read. A replay repeats your operations, and not the Java code that
// decided on them. If a step depends on rows that you read, ask it to validate.
// * It holds no lock. The longer it stays open, the likelier it is that a rival gets in first.
// * Its one swap can end in `CommitStateUnknownException` like any other. Then all the steps are in
// or none is, and you find out which as in lesson 11.
// * If one operation can do the job, use that. A delete and an append are one overwrite, which
// leaves no half-done snapshot and can validate against new rows.

// == Summary
//
// You can now stage several changes and publish them in one swap, write files for a schema that is
// still a draft, tell what a replay will do, and retry a transaction safely. The next lesson takes
// the first of those limits seriously: what if the job has to change two tables?
//
// [reflect]
// ====
// A colleague's job reads a total from the table, and then, in one transaction, deletes a month and
// appends rows that it worked out from that total. "It is all in a transaction, so nobody can
// change the table under me." What does the transaction really promise?
//
// That the delete and the append become visible together or not at all. It keeps nobody out. If a
// rival commits meanwhile, both steps are replayed on the rival's table: the delete may remove rows
// that the job never saw, and the appended rows still come from the old total. To be told of that,
// the job needs an overwrite that validates from the snapshot it read, with a filter that covers
// what it read, and it must start again from the read when that fails.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/docs/latest/api/#transactions[transactions] in
// the guide to the Java API, and
// https://iceberg.apache.org/spec/#commit-conflict-resolution-and-retry[conflicts and retries] and
// https://iceberg.apache.org/spec/#point-in-time-reads-time-travel[the two histories of a table] in
// the spec.
