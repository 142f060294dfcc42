// = Did my commit happen?
// :part: What ACID means here
// :summary: When the catalog's reply is lost, a retry can double rows. Make it safe to repeat.
//
// In the last lesson two writers died a moment apart. One had loaded February and one had not, and
// from outside they looked the same. A writer need not die to be in that position. Most catalogs
// are at the other end of a network: the writer asks for the swap, and waits for a reply. What
// should it do when none comes?
//
// You know this from paying by card. The terminal says "no connection", and you cannot tell whether
// the bank never heard, or took the money and could not say so. Pay again, and you may pay twice.
// Walk away, and you may not have paid. Payment systems get out of this by giving each payment a
// reference, which the bank accepts only once. We will try the wrong ways first, and then do that.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

// [#set-up]
// == A network that loses things
//
// A commit can end in three ways. It returns, and that means yes. It throws `CommitFailedException`
// or `ValidationException`, and that means no. Or the catalog's client gets no clear answer, and
// throws `CommitStateUnknownException`.
//
// Our catalog is a local file, so we play the network with hooks. `loseRequest` throws that
// exception just before the next swap, and `loseReply` just after it. `report` runs some work, and
// prints what the writer was told, beside what a reader then finds.

var catalog = Scratch.catalog("Loader");
var others = Scratch.catalog("Other job");
var readers = Scratch.catalog("");  // no name, so it stays out of the pictures
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));

void noReply(String why) {
  Scratch.note("Loader", why);
  throw new CommitStateUnknownException(new IOException("No reply from the catalog"));
}

void loseRequest() { catalog.beforeSwap(1, n -> noReply("the request is lost")); }

void loseReply() { catalog.afterSwap(1, n -> noReply("the reply is lost")); }

DataFile write(String month) { return Rows.write(orders, month, Shop.orders(month)); }

void report(String label, Action work) {
  String told = "succeeded";
  try {
    work.run();
  } catch (Exception e) {
    told = e.getClass().getSimpleName();
  }
  int count = Rows.read(readers.loadTable(Shop.ORDERS)).size();
  System.out.printf("%-15s %-28s %2d orders%n", label, told, count);
}

report("at the start", () -> {});

// Each month has four orders, which makes it easy to count. So far there is January.

// [#two-failures]
// == Two failures that look the same
//
// [predict]
// ====
// We append February and lose the request. Then we append it again, and lose the reply. Both calls
// throw the same exception. Where is February in the end?
//
// * [ ] Not in the table: a commit that throws has changed nothing.
// * [x] In the table, once.
// * [ ] In the table twice, as Iceberg sent the lost request again.
//
// The first swap never happened, and the second did. An exception in the writer cannot take back
// what the catalog has made final. And the automatic retries of lesson 8 are for
// `CommitFailedException` alone, which is known to have changed nothing.
// ====

loseRequest();
report("request lost", () -> orders.newAppend().appendFile(write("2026-02")).commit());

loseReply();
report("reply lost", () -> orders.newAppend().appendFile(write("2026-02")).commit());

// The table is whole in both cases, so atomicity holds. What is lost is the writer's *knowledge* of
// which case it is in: it sees the middle column, and not the last. Iceberg then does the only
// thing that is safe either way, which is nothing. It does not try again, and it deletes none of
// the commit's files.
//
// picture::race[title="The writer gets the same exception, with and without a swap"]

// [#blind-retry]
// == A first mistake: running it again
//
// The usual answer to a network error is a loop, in your code or in the scheduler that starts your
// job. Here is one that loads March.
//
// [predict]
// ====
// The first attempt loses its reply. What does the second do?
//
// * [ ] It fails with `CommitFailedException`, since the pointer has moved.
// * [ ] It succeeds and adds nothing, since those rows are there already.
// * [x] It succeeds, and March is in the table twice.
//
// An append builds on whatever the table is now, and conflicts with nothing. As lesson 3 showed,
// Iceberg does not compare the new rows or files with those that it has.
// ====

loseReply();
report("retry loop", () -> {
  for (int attempt = 1; attempt <= 3; attempt++) {
    try {
      orders.newAppend().appendFile(write("2026-03")).commit();
      break;
    } catch (CommitStateUnknownException e) {
      System.out.println("attempt " + attempt + " got no reply");
    }
  }
});

// Three months should make twelve orders. The job ended well, no read fails, and March's revenue
// has doubled. In the history, the sign is two appends of the same size, close together.

// [#undo]
// == Taking the second copy out
//
// A rollback would do here, but by the time that anyone notices, there are usually good commits on
// top. It is safer to ask `SnapshotChanges` which files the second append added, and delete those.

Snapshot repeat = orders.currentSnapshot();
DeleteFiles undo = orders.newDelete();

for (DataFile file :
    SnapshotChanges.builderFor(orders).snapshot(repeat).build().addedDataFiles()) {
  System.out.println("removing " + Show.name(file.location()));
  undo.deleteFile(file);
}
report("undo", () -> undo.commit());

// That works because each attempt wrote a file of its own. Had both appended the *same* file,
// deleting it would remove both copies, and you would have to append it once more.

// [#same-object]
// == A second mistake: committing the same object again
//
// An `AppendFiles` object picks its snapshot's id once. So it may seem that calling `commit()` on
// it a second time must be harmless. We lose the reply for April, and before we try again, another
// job appends one late order.

AppendFiles april = orders.newAppend().appendFile(write("2026-04"));
var late = List.of(Shop.order(499, 2, "2026-04-30T18:55", "mocha", 420));

loseReply();
report("reply lost", () -> april.commit());
report("the other job", () -> Rows.append(others.loadTable(Shop.ORDERS), "late", late));
report("commit() again", () -> april.commit());

// April is not doubled. Instead the late order is gone, although its writer was told that it had
// succeeded. Iceberg found that the table already had a snapshot with this id, and took the commit
// for a *rollback* to it. The other job's snapshot is left on a dead end, and that job has to
// append its order again. Once `commit()` has thrown, throw the object away.
//
// picture::history[table=shop.orders,title="The second commit() went back past the late order"]

// [#clean-up]
// == A third mistake: tidying up
//
// After lesson 10 you may want to leave no orphans, and delete your data file whenever the commit
// throws.

DataFile may = write("2026-05");
loseReply();
try {
  orders.newAppend().appendFile(may).commit();
} catch (RuntimeException e) {
  orders.io().deleteFile(may.location());
}
Show.outcome("read", () -> Rows.read(others.loadTable(Shop.ORDERS)));

report("file taken out", () -> orders.newDelete().deleteFile(may).commit());

// The commit had gone through, so this deleted a file of the table, and broke it until we took the
// file out as in lesson 10. Delete your files only after a definite no. When in doubt, leave them:
// an orphan costs a little storage, and a missing file costs the data.

// [#batch-id]
// == The mend: give the work a name
//
// The writer cannot know what happened, but the table does. We only need a way to ask. So we name
// the *batch*, the unit of work that must land once, and `set` that name in the snapshot's summary.
// The key `batch-id` is our own choice. Name and rows go in with the same swap, so there can never
// be one without the other. A "done" flag in another database could not promise that.
//
// To ask, we look through the current snapshot's ancestors. The newest alone is not enough, since
// others may have committed after us. All of `table.snapshots()` is too much, since it includes
// batches that were rolled back.

boolean has(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (batch.equals(snapshot.summary().get("batch-id"))) {
      return true;
    }
  }
  return false;
}

void appendIfAbsent(Table table, String month) {
  table.refresh();
  if (!has(SnapshotUtil.currentAncestors(table), month)) {
    table.newAppend().appendFile(write(month)).set("batch-id", month).commit();
  }
}

loseRequest();
report("request lost", () -> appendIfAbsent(orders, "2026-05"));
loseReply();
report("reply lost", () -> appendIfAbsent(orders, "2026-05"));
report("once more", () -> appendIfAbsent(orders, "2026-05"));
report("a new process", () -> appendIfAbsent(others.loadTable(Shop.ORDERS), "2026-05"));

// Four calls, and May is there once. An operation that has the same effect however often it runs is
// *idempotent*, and with one of those you need not know what happened: repeat it until it succeeds.
//
// The last call had a new handle and no memory of the others, like a job that is restarted after a
// crash. That works because the name comes from the *input*: a month, an export's file name, a
// position in a queue. A random id or the time of day would be new in each run.

// [#the-gap]
// == The gap between looking and committing
//
// A scheduler that has given up on a slow job starts it again, and now two copies are running.
//
// [predict]
// ====
// Both copies look for June, and neither finds it. The other copy swaps just before ours does. What
// becomes of our commit?
//
// * [x] It loses the swap, is retried automatically, and doubles June.
// * [ ] It loses the swap, and we get `CommitFailedException`.
// * [ ] It is dropped, since a snapshot has that `batch-id` already.
//
// To Iceberg, `batch-id` is just text. The automatic retry builds the append again on the new
// snapshot, and it does not run our `if` again, which is outside `commit()`.
// ====

Table twin = others.loadTable(Shop.ORDERS);

catalog.beforeSwap(1, n -> appendIfAbsent(twin, "2026-06"));
report("two copies", () -> appendIfAbsent(orders, "2026-06"));

// Eight more orders, where June has four. You do not even need a second copy for this. A request
// that seemed lost may only be slow, and reach the catalog after you have looked. "It is not there"
// means "it is not there *yet*".

// [#validate]
// == Closing the gap
//
// The check belongs inside the commit, like the validations of lesson 9. `validateWith` takes a
// test of your own. In every attempt, Iceberg gives it the ancestors that this attempt builds on,
// and throws `ValidationException` if it says no. If anything lands after the test, the swap fails,
// and the next attempt tests again.
//
// We take our copy of June out again, and run the same race for July.

void appendOnce(Table table, String month) {
  try {
    table.newAppend().
        appendFile(write(month)).
        set("batch-id", month).
        validateWith(ancestors -> !has(ancestors, month)).
        commit();
  } catch (ValidationException e) {
    if (!has(SnapshotUtil.currentAncestors(table), month)) {
      throw e;  // refused for some other reason
    }
    Scratch.note("Loader", "finds " + month + ", and stops");
  }
}

String ourJune = orders.location() + "/data/2026-06.parquet";
report("June mended", () -> orders.newDelete().deleteFile(ourJune).commit());

catalog.beforeSwap(1, n -> appendOnce(twin, "2026-07"));
report("two copies", () -> appendOnce(orders, "2026-07"));

loseReply();
report("reply lost", () -> appendOnce(orders, "2026-08"));
report("once more", () -> appendOnce(orders, "2026-08"));

// July and August each landed once. Repeating until you get an answer gives *at least once*, the
// test gives *at most once*, and together they are what people call *exactly once*. Iceberg's
// connectors for Flink and Kafka work this way too, with their position in the stream as the name.
// The price is an orphan data file for each call that came too late.
//
// picture::race[title="Our July is rejected, and its retry finds the other copy's"]

// [#limits]
// == Where the guarantee ends
//
// * The table remembers a name only while it keeps that snapshot. Once the snapshot is expired, the
// rows stay and the name is gone, and the batch would load again. Keep snapshots for longer than
// any job might be repeated.
// * A rollback takes the name away with the rows, so the batch can be loaded again. A delete takes
// only the rows, and the batch still counts as loaded.
// * Every writer of the batch must use the same name and the same test. And it is about batches:
// the same order in two different batches is still two rows.
// * Not every unknown outcome has that name. When `JdbcCatalog` loses its connection during the
// `UPDATE`, it throws `UncheckedSQLException`, and the row may have changed. Treat whatever is not
// a definite no as unknown.
// * Some catalogs' clients look for their commit before they give up, and return normally if they
// find it. That makes the exception rarer. It cannot help while the catalog is out of reach, or
// when the writer has died.

// == Summary
//
// You can now tell a commit that failed from one whose outcome is unknown, and you know what not to
// do with the second: repeat it blindly, commit the same object again, or delete its files. You can
// name a batch in its snapshot and test for that name inside the commit, so that any number of runs
// load it once. So far each commit has made one change. The next lesson puts several into one swap.
//
// [reflect]
// ====
// A colleague keeps a table `loaded_batches` in PostgreSQL. The job checks it, commits to Iceberg,
// and then inserts the batch's name. Where does that fail? Would inserting the name first be
// better?
//
// If the job dies or loses its reply between the commit and the insert, the rows are there and the
// name is not, so the next run doubles them. With the insert first, the same failure can leave the
// name without the rows, and the batch is never loaded. Two systems mean two commits, with a gap
// between them in either order. A name in the snapshot's summary has no gap, because one swap
// publishes it together with the rows.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/javadoc/latest/org/apache/iceberg/exceptions/CommitStateUnknownException.html[`CommitStateUnknownException`]
// and https://iceberg.apache.org/javadoc/latest/org/apache/iceberg/SnapshotUpdate.html[`SnapshotUpdate`]
// in the API, and https://iceberg.apache.org/spec/#snapshots[snapshots and their summaries] in the
// spec.
