// = Read only what is new
// :part: Tables that grow and change
// :summary: Follow a table from a checkpoint, and see what overwrites, rollbacks and expiry do to that.
//
// A screen at head office shows the chain's takings since the day it opened. Every few minutes a job
// brings the figure up to date, by adding up the whole table. That was fine in the first month.
// After some years it reads millions of old orders to learn of a dozen new ones. Can it ask the
// table what has happened since it last looked?
//
// You do not add up your bank account from the day you opened it. You take the balance of the last
// statement, and go through the entries since. A table has such entries: each snapshot names its
// parent, and its manifests mark the files that it added and removed. To read just those is an
// *incremental read*. It is easy while a table only grows, so we start there. Then we do to the
// table what earlier lessons did, and see whether the figure survives.

import org.apache.iceberg.*;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

// [#checkpoint]
// == The last statement
//
// The first run has to read everything. It keeps two things: the total, and the id of the snapshot
// that the total is true of. That id is its *checkpoint*. We will also use this full count to check
// the later runs, which the real job could not afford.

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01", "2026-02"));

record Takings(long checkpoint, long cents) {}

Takings recount() {
  long end = orders.currentSnapshot().snapshotId();
  var rows = Rows.read(IcebergGenerics.read(orders).useSnapshot(end).build());
  return new Takings(end, Rows.sum(rows, "amount_cents"));
}

Takings screen = recount();
System.out.println(screen);

// Mind the order: *first* choose the snapshot, and then read that one. A job that reads, and
// afterwards asks the catalog for the newest snapshot, will one day note a commit that landed in
// between. It has not counted those orders, and now it never will.

// [#append-scan]
// == What came since
//
// March is loaded. Then a till that has been offline since January comes back, and sends one old
// order. `newIncrementalAppendScan()` plans a read like any scan, but over a range of snapshots.
//
// [predict]
// ====
// The job has counted January and February already. Which files does the scan give it?
//
// * [ ] Only March's, as the late order is from before the checkpoint.
// * [x] March's and the late order's.
// * [ ] All four, as a snapshot is the whole table.
//
// "New" means committed since the checkpoint, whatever the rows say. That is why a snapshot makes a
// better checkpoint than a column does: a job that asked for orders after the latest `ordered_at`
// that it had seen would miss this one for good.
// ====

Rows.append(orders, "2026-03", Shop.orders("2026-03"));
Rows.append(orders, "late", List.of(Shop.order(199, 3, "2026-01-20T10:15", "filter", 300)));

List<DataFile> filesOf(IncrementalAppendScan scan) throws IOException {
  var files = new ArrayList<DataFile>();
  try (var tasks = scan.planFiles()) {
    tasks.forEach(task -> files.add(task.file()));
  }
  return files;
}

void list(String label, IncrementalAppendScan scan) throws IOException {
  System.out.println(label + ": " + filesOf(scan).stream().map(f -> Show.name(f.location())).sorted().toList());
}

list("exclusive", orders.newIncrementalAppendScan().fromSnapshotExclusive(screen.checkpoint()));
list("inclusive", orders.newIncrementalAppendScan().fromSnapshotInclusive(screen.checkpoint()));

// Iceberg walked from the current snapshot back to the checkpoint, and opened only the manifests
// that those commits wrote. The second line is a mistake that is one word away. The checkpoint has
// been counted, so a job that starts _inclusive_ of it counts one commit twice in every run.

// [#catch-up]
// == The job
//
// The scan gives files, and we want rows. `FormatModelRegistry` finds the reader for a file's format,
// be it Parquet, ORC or Avro. (`IcebergGenerics` has a short cut, `appendsBetween`, but it rests on
// an older scan that is deprecated.) The job names the end of its range with `toSnapshot`, and that
// end is its next checkpoint.

List<Record> rowsOf(DataFile file) {
  return Rows.read(FormatModelRegistry.
      <Record, Object>readBuilder(file.format(), Record.class, orders.io().newInputFile(file)).
      project(orders.schema()).
      build());
}

Takings catchUp(Takings last) throws IOException {
  orders.refresh();
  long end = orders.currentSnapshot().snapshotId();
  if (end == last.checkpoint()) {
    return last;
  }
  var scan = orders.newIncrementalAppendScan().fromSnapshotExclusive(last.checkpoint()).toSnapshot(end);
  long cents = last.cents();
  for (DataFile file : filesOf(scan)) {
    cents += Rows.sum(rowsOf(file), "amount_cents");
  }
  return new Takings(end, cents);
}

void compare(Takings takings) {
  System.out.println("screen: " + takings.cents() + " cents, table: " + recount().cents() + " cents");
}

screen = catchUp(screen);
compare(screen);

// They agree. You may wonder about the `if`. On a quiet night there is no new snapshot, and you
// might expect the scan to be empty. Here it is without that guard:

Show.outcome(() -> filesOf(orders.newIncrementalAppendScan().fromSnapshotExclusive(screen.checkpoint())));

// Iceberg looks for an ancestor of the end whose _parent_ is the checkpoint, and finds none. Remember
// this message: we will meet it again, for two much worse reasons.

// [#overwrite]
// == An order is refunded
//
// Order 302 is refunded. As in lesson 4, an overwrite exchanges March's file for one without that
// row. Then April is appended, and the job runs.
//
// [predict]
// ====
// The range has an overwrite and an append. What does the screen show?
//
// * [ ] The right total.
// * [ ] Nothing new, as the scan throws an exception.
// * [ ] Far too much: March's other orders are counted twice.
// * [x] A little too much: the refund is missed.
//
// An append scan looks only at snapshots whose operation is `append`. It passes over all others in
// silence, both the files that they remove and the files that they add.
// ====

DataFile march = Rows.files(orders).get(2);
var kept = rowsOf(march).stream().filter(row -> !row.getField("order_id").equals(302L)).toList();
orders.newOverwrite().deleteFile(march).addFile(Rows.write(orders, "2026-03-refunded", kept)).commit();
Rows.append(orders, "2026-04", Shop.orders("2026-04", 2));

Takings missed = catchUp(screen);
compare(missed);

// There was no error, and the new checkpoint lies beyond the overwrite, so no later run will put
// this right. Rows that an overwrite _adds_ are lost to the job in the same way. If you rely on an
// append scan, look at what is in the range before you trust it:

for (Snapshot snapshot : SnapshotUtil.ancestorsBetween(orders, missed.checkpoint(), screen.checkpoint())) {
  System.out.println(snapshot.snapshotId() + "  " + snapshot.operation());
}

// There are four operations. The scan reads `append`. It is right to skip `replace`, which is what
// `newRewrite()` commits: the same rows in other files. But `overwrite` and `delete` change rows,
// and when you meet one you must stop, count again from scratch, or ask a better question.

// [#changelog]
// == Ask for all changes
//
// The better question is a *changelog scan*. It takes the same range, and gives a task for each file
// that was added or removed. `operation()` says which, and `changeOrdinal()` numbers the commits from
// the oldest. We go back to the last good checkpoint, and add or subtract each row.

Takings applyChanges(Takings last) throws IOException {
  long end = orders.currentSnapshot().snapshotId();
  var scan = orders.newIncrementalChangelogScan().fromSnapshotExclusive(last.checkpoint()).toSnapshot(end);
  var lines = new ArrayList<List<Object>>();
  long cents = last.cents();
  try (var tasks = scan.planFiles()) {
    for (ChangelogScanTask task : tasks) {
      DataFile file = (DataFile) ((ContentScanTask<?>) task).file();
      for (Record row : rowsOf(file)) {
        long amount = (Long) row.getField("amount_cents");
        long change = task.operation() == ChangelogOperation.INSERT ? amount : -amount;
        lines.add(List.of(task.changeOrdinal(), row.getField("order_id"), task.operation(), change));
        cents += change;
      }
    }
  }
  lines.sort(Comparator.comparing(Object::toString));
  Show.grid(List.of("commit", "order_id", "operation", "cents"), lines);
  return new Takings(end, cents);
}

screen = applyChanges(screen);
compare(screen);

// The screen is right again. But one order was refunded, and the list has four deletes. Iceberg
// knows which *files* changed, so each row that was merely copied to the new file shows up as a
// delete and an insert. These are *carry-over rows*. In a sum they cancel out. A job that sent a
// refund notice for each `DELETE` would send three too many, so it must first strike out the pairs
// that are equal within one commit. Spark's procedure `create_changelog_view` does that for you.

// [#rollback]
// == The checkpoint is rolled back
//
// May is loaded from a wrong export, and the job dutifully counts it. Somebody notices, rolls the
// table back, and loads the right one.

long april = screen.checkpoint();
Rows.append(orders, "2026-05-wrong", Shop.orders("2026-05", 9));
screen = catchUp(screen);

orders.manageSnapshots().rollbackTo(april).commit();
Rows.append(orders, "2026-05", Shop.orders("2026-05", 2));

System.out.println("the checkpoint still exists: " + (orders.snapshot(screen.checkpoint()) != null));
Show.outcome("append scan", () -> catchUp(screen));
Show.outcome("changelog scan", () -> applyChanges(screen));
compare(screen);

// picture::history[title="The checkpoint is on a dead end"]
//
// A rollback makes no snapshot, so there is no entry that says "take these rows back". Both scans
// follow parents, and no path leads from the new May to the checkpoint. This time the exception is
// good news. The worst thing to do is to catch it and carry on from the current snapshot, with nine
// orders in the total that are not in the table. The simple mend is to start again.

screen = recount();

// [#behind]
// == The job falls behind
//
// Now the job is down for a while, and June and July are loaded without it. Old snapshots get
// expired, so we take the last lesson's advice and put a tag on the checkpoint. For comparison we
// also keep `inJune`, the state of a job that managed one more run.

orders.manageSnapshots().createTag("screen", screen.checkpoint()).commit();
long june = Rows.append(orders, "2026-06", Shop.orders("2026-06", 2));
Takings inJune = catchUp(screen);
Rows.append(orders, "2026-07", Shop.orders("2026-07", 2));

System.out.println("screen: " + screen.checkpoint());
System.out.println("inJune: " + inJune.checkpoint());
System.out.println("table:  " + orders.currentSnapshot().snapshotId());

// Being behind does no harm in itself. The next run would just have a longer range.

// [#expired]
// == Expiry gets there first
//
// Before the job is back, an expiry removes every snapshot that has no ref.
//
// [predict]
// ====
// After the expiry, the checkpoint and the current snapshot are left, with all their files. Can the
// job catch up?
//
// * [ ] Yes: both ends of the range are there.
// * [ ] It runs, but it misses June.
// * [x] No, it throws an exception.
//
// The scan does not compare the two ends. It walks the snapshots between them, and June's is gone.
// A tag keeps one snapshot, and this is the wrong one.
// ====

orders.expireSnapshots().expireOlderThan(System.currentTimeMillis() + 60_000).commit();

Show.snapshots(orders);
Show.outcome("from May", () -> catchUp(screen));

// picture::history[title="The path from July back to the checkpoint is broken"]
//
// The other job looks worse off, since its checkpoint is the very snapshot that was expired.

System.out.println("its checkpoint still exists: " + (orders.snapshot(june) != null));
compare(catchUp(inJune));

// It works, since July's snapshot still names June's as its parent. So what an append scan needs is
// every snapshot *after* the checkpoint, and `SnapshotUtil.isParentAncestorOf(table, end, checkpoint)`
// tells you whether it has them. To be safe, keep snapshots for longer than your slowest reader can
// be down.
//
// The job that is stuck in May has to start again. It is tempting to do that with the same scan, and
// just leave out the start:

list("no start", orders.newIncrementalAppendScan());
System.out.println("the table has " + Rows.files(orders).size() + " files");
screen = recount();

// Without a start, the scan begins at the oldest ancestor that is _left_. On a young table that
// looks like a full read, and so the mistake passes every test and waits for the first expiry. A
// first run, or a fresh start, must be an ordinary scan.

// [#delete-files]
// == A refund by delete file
//
// One more refund, and this time it is done as in lesson 19, with an equality delete for order 701.
// No data file is added or removed.

var idOnly = orders.schema().select("order_id");
var deletes = new GenericFileWriterFactory.Builder(orders).
    equalityFieldIds(new int[] {idOnly.findField("order_id").fieldId()}).
    equalityDeleteRowSchema(idOnly).
    build().
    newEqualityDeleteWriter(
        EncryptedFiles.plainAsEncryptedOutput(
            orders.io().newOutputFile(orders.locationProvider().newDataLocation("refund.parquet"))),
        orders.spec(), null);
deletes.write(Rows.of(idOnly, 701L));
deletes.close();
orders.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();

compare(catchUp(screen));
Show.outcome("changelog scan", () -> applyChanges(screen));

// The append scan misses the refund, as you would expect by now. The changelog scan of Iceberg 1.12
// refuses, and will refuse later appends too, for as long as their snapshots hold a delete file of
// any kind. So the choice between copy-on-write and merge-on-read is not the writer's alone: it
// decides what the jobs downstream can do.

// [#limits]
// == Where the guarantee ends
//
// * An append scan gives the rows *as they were appended*. It applies no deletes, so some may no
// longer be in the table. After a fast-forward that includes the branch's drafts: following last
// lesson's table, it would give you the flawed March and skip the mend.
// * Files come in no particular order. Only the changelog scan tells you which commit was first.
// * Only changes of rows are reported. A new or dropped column makes no snapshot.
// * Iceberg does not know who follows a table, and stores no checkpoint for you. Save it *together
// with the result*, or a crash between the two will count a range twice or not at all. If the result
// goes to an Iceberg table, `set` the checkpoint in the summary of that same commit, as lesson 11 did
// with the name of a batch.
// * Engines choose for themselves what to do at an overwrite. A Spark read with `start-snapshot-id`
// uses the append scan, and skips it. A Spark stream stops there, unless you tell it to skip.

// == Summary
//
// You can now follow a table from a checkpoint, by its appends or by all its changes. You know the
// case that goes wrong in silence, an overwrite or a delete under an append scan, and the two that
// throw, a rollback and a gap left by expiry. For all three, a full read of one snapshot is the way
// back. We have now run an expiry in two lessons, and the next lesson gives it its due, with the
// rest of a table's upkeep.
//
// [reflect]
// ====
// A colleague's job kept failing on quiet nights with "is not a parent ancestor". He now catches
// that exception, sets the checkpoint to the current snapshot, and returns. The alerts have stopped.
// What would you tell him?
//
// The same exception has three causes, and only one is harmless. After a rollback, his total keeps
// rows that have left the table. After an expiry, it lacks all that came while the job was down. In
// both cases he also throws away the checkpoint, the only evidence. He should test for the quiet
// night by comparing the two ids, and treat any other break in the line as a reason to count again.
// ====
//
// In Iceberg's own words: the operations of https://iceberg.apache.org/spec/#snapshots[snapshots] in
// the spec, https://iceberg.apache.org/javadoc/latest/org/apache/iceberg/IncrementalScan.html[IncrementalScan]
// in the Javadoc, and
// https://iceberg.apache.org/docs/latest/spark-queries/#incremental-read[incremental reads in Spark]
// in the docs.
