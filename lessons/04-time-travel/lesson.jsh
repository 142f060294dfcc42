// = Time travel
// :part: What a table is
// :summary: Read a table as it was, follow a total across its snapshots, and undo a bad write.
//
// The last lesson turned monthly files into one table, and added them up. Suppose that you sent the
// first quarter's total to the accountant. A week later she runs the query herself, gets another
// number, and asks which of you is wrong. In most databases you could only guess, as an `UPDATE`
// destroys what it replaces. Can you find out what the table said on the day of your report?
//
// Think of how she keeps her own books. She never rubs out a line. She corrects a mistake with a
// new entry, and so can tell you the balance on any past day. Iceberg treats files the same way: a
// commit writes new files and changes no old one. Reading an earlier snapshot is called *time
// travel*, and it needs no backup and no restore, since everything that the snapshot refers to is
// still there.

import java.time.Instant;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

// [#the-report]
// == The day of the report
//
// We start with three months of orders, each in one file and one commit. The method `total` adds up
// whatever scan it is given. We also note the id of the current snapshot, which is a good habit for
// any report.

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(
    Shop.createOrders(catalog, "2026-01", "2026-02", "2026-03"));

long total(IcebergGenerics.ScanBuilder scan) throws IOException {
  long cents = 0;
  try (var rows = scan.build()) {
    for (Record row : rows) {
      cents += (Long) row.getField("amount_cents");
    }
  }
  return cents;
}

long reported = orders.currentSnapshot().snapshotId();
Show.snapshots(orders);
System.out.println("reported: " + total(IcebergGenerics.read(orders)) + " cents");

// Three commits made three snapshots. Each is the *whole table* at one moment, and not only that
// month's change. Each but the first names its parent, the snapshot that it was built on. The
// label `main` marks the current one, which a read uses unless you say otherwise. Snapshot ids are
// random numbers, so a larger id does not mean a later snapshot.

// [#partial-delete]
// == A first mistake: deleting one row
//
// Now the Station kiosk reports that order 202 was rung up by accident. `newDelete()` takes a
// filter, which you build with the class `Expressions`. That looks like just the tool.
//
// [predict]
// ====
// Order 202 is one of four rows in February's file. What does this delete do?
//
// * [ ] It removes that row, and keeps the other three.
// * [x] It throws an exception, and removes nothing.
// * [ ] It removes February's file, with all four rows.
//
// `newDelete()` works on metadata alone: it can leave whole files out of the next snapshot, and it
// never opens one. To keep this file would keep a row that you want gone, and to drop it would lose
// three that you want kept. So it refuses.
// ====

Show.outcome(() ->
    orders.newDelete().deleteFromRowFilter(Expressions.equal("order_id", 202L)).commit());

// When you meet "some, but not all, rows match", your filter cuts through a file. Iceberg judges
// that from the bounds of lesson 2, the lowest and highest value of each column, so it drops a file
// only if those prove that every row matches. A filter for all of February would have worked.

// [#overwrite]
// == The mend: replace the file
//
// To change a row, you write a new file with the rows as they should be, and exchange it for the
// old one. An *overwrite* is a commit that removes some files from the table and adds others. This
// is what Spark does by default when you run `DELETE` or `UPDATE`. Lesson 19 shows another way.
//
// `Rows.files` sorts the files by location, so February's is the second. We read that month's rows
// without order 202, and write them to a new file.

DataFile february = Rows.files(orders).get(1);
var keep = IcebergGenerics.read(orders).
    where(Expressions.greaterThanOrEqual("ordered_at", "2026-02-01T00:00:00")).
    where(Expressions.lessThan("ordered_at", "2026-03-01T00:00:00")).
    where(Expressions.notEqual("order_id", 202L));
DataFile mended = Rows.write(orders, "2026-02-mended", Rows.read(keep.build()));

orders.newOverwrite().deleteFile(february).addFile(mended).commit();

long corrected = orders.currentSnapshot().snapshotId();
System.out.println("now: " + total(IcebergGenerics.read(orders)) + " cents");
System.out.println(Show.name(february.location()) + " is still on disk: "
    + orders.io().newInputFile(february.location()).exists());

// There is the accountant's number. Despite its name, `deleteFile` deleted nothing from the disk.
// The new snapshot just does not count the old file among its own. January's and March's files were
// not copied either: the old snapshot and the new one share them.
//
// picture::tree[table=shop.orders,title="The new snapshot has the mended file for February"]

// [#by-snapshot]
// == Read an earlier snapshot
//
// `useSnapshot` starts the read from another snapshot's manifest list. From there on it is an
// ordinary read, with filters and all. Let us repeat the report, and find the row that went away.

System.out.println("as reported: "
    + total(IcebergGenerics.read(orders).useSnapshot(reported)) + " cents");
System.out.println("now:         " + total(IcebergGenerics.read(orders)) + " cents\n");

Show.rows(IcebergGenerics.read(orders).
    useSnapshot(reported).where(Expressions.equal("order_id", 202L)).build());

// Neither of you was wrong, and the difference is exactly that order. Looking back made no commit,
// and nobody else's view of the table changed. In Spark you would ask the same question like this,
// with the snapshot's id in place of `<reported>`:
//
// [source,sql]
// ----
// SELECT sum(amount_cents) FROM shop.orders VERSION AS OF <reported>
// ----

// [#by-time]
// == Read as of a time
//
// Often nobody noted the id, and all you have is "last Friday at five". The metadata file keeps a
// *history*: a list of which snapshot became current at what time. `asOfTime` looks up a time in
// it, given in milliseconds since 1970.
//
// [predict]
// ====
// We ask for the table as of one millisecond before the correction. What do we get?
//
// * [x] The reported total, from the last snapshot before that time.
// * [ ] The corrected total, from the snapshot nearest to that time.
// * [ ] An exception, as the time must be that of a snapshot.
//
// You get what a reader would have got at that moment. A snapshot stays current until the next one
// takes over, however soon that is.
// ====

long correctedAt = orders.snapshot(corrected).timestampMillis();
long justBefore = total(IcebergGenerics.read(orders).asOfTime(correctedAt - 1));
long justThen = total(IcebergGenerics.read(orders).asOfTime(correctedAt));
System.out.println("just before: " + justBefore + " cents");
System.out.println("just then:   " + justThen + " cents");

long longAgo = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();
Show.outcome("in 2020", () -> total(IcebergGenerics.read(orders).asOfTime(longAgo)));

// Before the first snapshot there is nothing to read, and you get an exception, not an empty table.
//
// Mind which clock this is. It is the time of the *commit*, and has nothing to do with the column
// `ordered_at`. January's orders were committed a moment ago, when you started the lesson. "What
// did we sell in January?" is a filter. "What did the table say on Friday?" is time travel:
//
// [source,sql]
// ----
// SELECT sum(amount_cents) FROM shop.orders TIMESTAMP AS OF '2026-04-03 17:00:00'
// ----

// [#dropped-scan]
// == A second mistake: the scan that stays in the present
//
// Underneath `IcebergGenerics` is a `TableScan`, which works out which files a read needs. You get
// one from `newScan()`, and you will use it directly whenever you want files and not rows. This
// code means to list the files behind the report. It tries twice.

List<String> fileNames(TableScan scan) throws IOException {
  var names = new ArrayList<String>();
  try (var tasks = scan.planFiles()) {
    tasks.forEach(task -> names.add(Show.name(task.file().location())));
  }
  return names.stream().sorted().toList();
}

TableScan scan = orders.newScan();
scan.useSnapshot(reported);
System.out.println("result dropped: " + fileNames(scan));

TableScan then = scan.useSnapshot(reported);
System.out.println("result kept:    " + fileNames(then));

// The first list has the mended file, so it is today's table. A `TableScan` is immutable, like a
// `String`: `useSnapshot`, `asOfTime`, `filter` and `select` each return a new scan, and leave the
// old one as it was. Nothing warns you if you drop the result. The trap is easy to fall into,
// because the builder of `IcebergGenerics` does change in place.
//
// Suspect this when every snapshot gives the same answer, and look at `scan.snapshot()` to see
// which one a scan will read. To be safe with both classes, always chain the calls or keep the
// result.

// [#bad-write]
// == A bad write
//
// April's orders arrive. The job that loads them was copied from one that rebuilds a table from
// scratch, so it overwrites when it should append. `overwriteByRowFilter` picks the files to remove
// by a filter, as the delete did, and this filter matches every row.

DataFile april = Rows.write(orders, "2026-04", Shop.orders("2026-04"));
orders.newOverwrite().
    overwriteByRowFilter(Expressions.alwaysTrue()).
    addFile(april).
    commit();

Snapshot bad = orders.currentSnapshot();
for (String key : List.of("added-records", "deleted-records", "total-records")) {
  System.out.println(key + ": " + bad.summary().get(key));
}

// The whole first quarter is gone from the table, and no error was raised: Iceberg did as it was
// told. The summary that you saw in lesson 2 says what a snapshot's commit did, and you can read it
// without opening a data file. A monthly load that deletes records is the one you are looking for.

// [#rollback]
// == Roll it back
//
// Time travel changes what one read sees. A *rollback* changes what everyone sees, by making an
// earlier snapshot the current one again. We go back to the bad snapshot's parent.
//
// [predict]
// ====
// The table has five snapshots. How many does it have after the rollback?
//
// * [ ] Four: the bad one is removed.
// * [ ] Six: a new one undoes the bad one.
// * [x] Five: none is added, and none is removed.
//
// A rollback is a commit like any other, with a new metadata file and a swap of the pointer. All
// that it does is to move `main`, and to note that in the history. It reads and writes no data, so
// it is as quick for a billion rows as for a dozen.
// ====

orders.manageSnapshots().rollbackTo(bad.parentId()).commit();

Show.snapshots(orders);
System.out.println("\nnow: " + total(IcebergGenerics.read(orders)) + " cents\n");
for (HistoryEntry entry : orders.history()) {
  System.out.println("became current: " + entry.snapshotId());
}

// The corrected total is back, and the history has the same snapshot twice. It does not pretend
// that the accident never happened. The bad snapshot can still be read by its id, and `asOfTime`
// gives it to you for the moments when it was current. That is how you find out what your readers
// were told.

// [#trend]
// == A total across snapshots
//
// We load April again, this time with an append. Then we can answer the accountant's next question:
// how did the total move from one commit to the next?
//
// `orders.snapshots()` would be the wrong list for that, since it has the bad snapshot too. We want
// the current snapshot, its parent, and so on back to the first. These are its *ancestors*, and
// `SnapshotUtil` lists them, newest first.

orders.newAppend().appendFile(april).commit();

var trend = new ArrayList<List<Object>>();
for (Snapshot snapshot : SnapshotUtil.currentAncestors(orders)) {
  long cents = total(IcebergGenerics.read(orders).useSnapshot(snapshot.snapshotId()));
  trend.add(0, List.of(snapshot.snapshotId(), snapshot.operation(), cents));
}
Show.grid(List.of("snapshot", "operation", "total_cents"), trend);

// The total rises with each month, and dips once, at the correction. The bad snapshot is not in the
// list. It has the same parent as April's append, and nothing was built on it.
//
// picture::history[table=shop.orders,title="The rollback left the bad snapshot on a dead end"]
//
// Spark shows the history as if it were a table. `VERSION AS OF` takes a constant and not a column,
// so the trend takes two queries: one for the ids, and one with a `SELECT` for each of them.
//
// [source,sql]
// ----
// SELECT   snapshot_id, min(made_current_at) AS since
// FROM     shop.orders.history
// WHERE    is_current_ancestor
// GROUP BY snapshot_id
// ORDER BY since;
//
// SELECT 1 AS step, sum(amount_cents) FROM shop.orders VERSION AS OF <first id>
// UNION ALL
// SELECT 2 AS step, sum(amount_cents) FROM shop.orders VERSION AS OF <second id>
// ORDER BY step;
// ----

// [#limits]
// == Where the guarantee ends
//
// * You can go back only to snapshots that are kept. Old files cost storage, so most tables have a
// job that *expires* old snapshots: it removes them, with the files that only they use. Lesson 23
// does that, and lesson 21 shows how to protect a snapshot that a report depends on.
// * It is no backup. Snapshots share their files, so one lost file damages all that use it.
// * A deleted row is not erased. You just read order 202. If the law says that data must go, the
// snapshots that hold it must be expired too.
// * A rollback undoes *every* commit after its target, the good ones too. Look at what came after
// the bad write before you roll back, and load that again afterwards.
// * `rollbackTo` accepts only an ancestor. `setCurrentSnapshot` goes to any snapshot that is kept,
// so it can undo a rollback.
// * Commit times come from the clocks of the writers. For a result that must be repeatable, store
// the snapshot's id.

// == Summary
//
// You can now change rows by overwriting their file, read a table by snapshot or by time, follow a
// figure along the ancestors, and find and undo a bad write. So far every snapshot had the same
// columns. The next lesson changes them, and rewrites no file to do it.
//
// [reflect]
// ====
// To repeat last month's report, a colleague's script rolls the table back, runs the query, and
// then makes the newest snapshot current again. It gives the right number. What would you tell
// them?
//
// A rollback is a commit, so while the script runs, every reader gets last month's table. An append
// that lands meanwhile is built on the old snapshot, and drops out of the table when the script
// moves `main` forward again. If the script dies halfway, the table stays in the past.
// `useSnapshot` gives the same number, commits nothing, and affects nobody else.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#snapshots[snapshots] and
// https://iceberg.apache.org/spec/#point-in-time-reads-time-travel[point in time reads] in the
// spec, and https://iceberg.apache.org/docs/latest/spark-queries/#time-travel-queries-with-sql[time
// travel in Spark] in the docs.
