// = Check it before anyone sees it
// :part: Tables that grow and change
// :summary: Write to a branch, audit it and publish it. Tag a snapshot to keep it for years.
//
// In lesson 4 a bad load went into the table, and we rolled it back. That mended the table, but not
// the reports that had been run in between. So far, to commit has meant to publish. The kiosks have
// just been given new tills, and nobody trusts their exports yet. Can you load a month, query it as
// part of the table, and only then decide whether your readers get to see it?
//
// A newspaper does this every night: it prints a proof, someone reads it, and then the presses run.
// With data the routine is called *write, audit, publish*, and Iceberg needs very little for it. You
// have seen the label `main` beside the current snapshot. A table can have more such labels. One
// that moves on with each commit made to it is a *branch*, one that stays put is a *tag*, and both
// are called *references*, or refs. The words come from Git, and we will see where the likeness ends.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

// [#write]
// == Write to a branch
//
// The table has January and February. March's export has a flaw that we do not know of yet: one
// till multiplied a price by a hundred. We create a branch at the current snapshot, and append as
// always, with one more call, `toBranch`.

var catalog = Scratch.catalog("Loader");
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01", "2026-02"));
DataFile march = Rows.write(orders, "2026-03", List.of(
    Shop.order(301, 1, "2026-03-03T08:10", "espresso", 250),
    Shop.order(302, 2, "2026-03-10T09:45", "flat white", 38000)));

orders.manageSnapshots().createBranch("load-march").commit();
orders.newAppend().appendFile(march).toBranch("load-march").commit();

Show.snapshots(orders);
System.out.println("\na new reader sees " + Rows.read(catalog.loadTable(Shop.ORDERS)).size() + " orders");

// Both were real commits, each with a new metadata file and a swap of the pointer. If the loader
// died now, March would still be there tomorrow. Yet a reader who loads the table gets only the
// eight old orders, because a read starts from `main`, and `main` has not moved.
//
// Creating the branch copied nothing. A ref is an entry in the metadata file, with a name and a
// snapshot's id, so it costs the same on a table of any size.

// [#audit]
// == Audit it
//
// `table.snapshot(name)` gives the snapshot that a ref points to, or null if there is no such ref.
// A branch points to its newest, the *head*. From there on it is the time travel that you know.
// (A `TableScan` has a short form, `useRef(name)`.) Our audit has one rule: nobody spends more than
// fifty euros at a kiosk.

List<Record> rowsOn(String ref) {
  long head = orders.snapshot(ref).snapshotId();
  return Rows.read(IcebergGenerics.read(orders).useSnapshot(head).build());
}

List<Record> suspects(String ref) {
  return rowsOn(ref).stream().filter(row -> (Long) row.getField("amount_cents") > 5000).toList();
}

System.out.println("the branch has " + rowsOn("load-march").size() + " orders\n");
Show.rows(suspects("load-march"));

// Notice the count. The branch is the *whole table* as it would be with March in it. So an audit
// can ask what no check of the export alone could: is an order id there twice, or are the takings
// ten times last month's?
//
// This one has found a flat white for 380 euros. We could drop the branch and ask for a new export.
// But overwrites and deletes take `toBranch` too, so we can also mend it where it is.

DataFile mended = Rows.write(orders, "2026-03-mended", List.of(
    Shop.order(301, 1, "2026-03-03T08:10", "espresso", 250),
    Shop.order(302, 2, "2026-03-10T09:45", "flat white", 380)));
orders.newOverwrite().deleteFile(march).addFile(mended).toBranch("load-march").commit();

System.out.println("suspects now: " + suspects("load-march").size());

// picture::history[title="The branch is two snapshots ahead of main"]

// [#publish]
// == Publish it
//
// The branch grew out of the snapshot that `main` still points to. To publish, `main` only has to
// slide along to the head of the branch, which is called a *fast-forward*. The branch that moves is
// named first. We remove the other in the same commit, as it has done its job.
//
// [predict]
// ====
// The branch has two snapshots of its own, the flawed one and the mended one. Which of them become
// the table's current snapshot?
//
// * [ ] Both, one after the other, so a reader might catch the flaw.
// * [x] Only the mended one.
// * [ ] Neither: a new snapshot is made, with the sum of their changes.
//
// A fast-forward changes one id in the metadata, in one swap. However many commits the branch took,
// readers get them all at once. No snapshot is made, so what they get is the very snapshot that you
// audited.
// ====

orders.manageSnapshots().
    fastForwardBranch("main", "load-march").
    removeBranch("load-march").
    commit();

long firstQuarter = orders.currentSnapshot().snapshotId();
Show.snapshots(orders);
System.out.println();
orders.history().forEach(entry -> System.out.println("became current: " + entry.snapshotId()));

// The history goes straight from the second snapshot to the fourth, so not even `asOfTime` will
// find the flawed one. It is an ancestor of `main` now, though, and whoever walks the ancestors will
// meet it. In Spark the three steps look like this:
//
// [source,sql]
// ----
// ALTER TABLE shop.orders CREATE BRANCH load_march;
// INSERT INTO shop.orders.branch_load_march SELECT * FROM march_export;
// SELECT * FROM shop.orders VERSION AS OF 'load_march' WHERE amount_cents > 5000;
// CALL system.fast_forward('shop.orders', 'main', 'load_march');
// ----

// [#main-moved]
// == Meanwhile, on main
//
// April goes the same way, and this export is clean. But an audit takes time, and a branch locks
// nothing. While we check, the Harbour kiosk sends in an order, straight to `main`.
//
// [predict]
// ====
// Both sides have only appended, and to different files. What does the fast-forward do?
//
// * [ ] It merges them, and `main` gets both.
// * [ ] It retries on top of the new order, as a losing append does.
// * [x] It refuses, and nothing changes.
//
// The head of the branch is a whole table, and that table lacks the Harbour's order. To move `main`
// there would lose it. So a fast-forward demands that the snapshot of `main` is an ancestor of the
// head.
// ====

orders.manageSnapshots().createBranch("load-april").commit();
orders.newAppend().
    appendFile(Rows.write(orders, "2026-04", Shop.orders("2026-04", 2))).
    toBranch("load-april").
    commit();

long harbour = Rows.append(Scratch.catalog("Harbour").loadTable(Shop.ORDERS), "harbour",
    List.of(Shop.order(499, 1, "2026-04-30T18:55", "mocha", 420)));

Show.outcome(() -> orders.manageSnapshots().fastForwardBranch("main", "load-april").commit());

// This is no `CommitFailedException`, and a retry loop would not help. The two lines have forked,
// and will be just as forked tomorrow. Git would offer a merge here. Iceberg has none.
//
// picture::history[title="Main has moved, so the branch no longer grows out of it"]

// [#force]
// == The mistake: forcing it
//
// Look through the API for a way past that exception, and you will find `replaceBranch`. It takes
// the same arguments, and does not complain.

void showApril(String label) {
  var since = Expressions.greaterThanOrEqual("ordered_at", "2026-04-01T00:00:00");
  var rows = Rows.read(IcebergGenerics.read(orders).where(since).build());
  System.out.println(label + ": " + rows.stream().map(row -> row.getField("order_id")).toList());
}

showApril("before");
Show.outcome("replaceBranch", () -> orders.manageSnapshots().replaceBranch("main", "load-april").commit());
showApril("after");

// Order 499 is gone, although the Harbour was told that its commit had succeeded. This is Git's
// forced push. You can spot it afterwards by a snapshot that is in the history and is no ancestor of
// `main`, when nobody meant to roll back.

// [#cherry-pick]
// == The mend: make the change again, on top
//
// First we put `main` back, which is safe only because nobody has committed since. Then we
// *cherry-pick* the branch's snapshot: Iceberg looks up which files it added, and adds those to
// `main` as it is now.

orders.manageSnapshots().setCurrentSnapshot(harbour).commit();

long staged = orders.snapshot("load-april").snapshotId();
orders.manageSnapshots().cherrypick(staged).removeBranch("load-april").commit();

showApril("cherry-picked");
System.out.println("picked from: " + orders.currentSnapshot().summary().get("source-snapshot-id"));
Show.outcome("once more", () -> orders.manageSnapshots().cherrypick(staged).commit());

// All three orders are in, and no data file was written again. The new snapshot notes where it came
// from, which is how Iceberg could refuse to pick it twice. Know what you have given up, though:
//
// * A cherry-pick takes the change of *one snapshot*, and not the branch. For a branch of three
// appends, chain three calls before the `commit()`, oldest first.
// * It can repeat an append, or a commit that replaced whole partitions. An overwrite like our mend
// of March is refused once `main` has moved.
// * Nobody audited the result. That is fine for a rule about single rows, like ours. But had the
// Harbour's order used one of April's ids, a check for duplicates would have missed it. For such a
// rule, start a new branch from `main`, append the same files, audit again, and fast-forward.
//
// picture::history[title="April's change, made again after the Harbour's order"]

// [#no-sandbox]
// == A branch is no sandbox
//
// With all this safety, a colleague feels free to experiment. She creates a branch `trial`, adds a
// column for tips, and appends some rows, with a slip of the finger in the branch's name.
//
// [predict]
// ====
// There is no branch called `trail`. What happens to her append?
//
// * [ ] It throws an exception.
// * [ ] It goes to `main`.
// * [x] It succeeds, on a new branch of that name.
//
// `toBranch` creates a branch that is missing, starting from `main`. Her rows are safe, but not
// where she will look for them.
// ====

orders.manageSnapshots().createBranch("trial").commit();
orders.updateSchema().addColumn("tip_cents", Types.LongType.get()).commit();
orders.newAppend().
    appendFile(Rows.write(orders, "2026-05", Shop.orders("2026-05", 2))).
    toBranch("trail").
    commit();

for (String ref : new TreeSet<>(orders.refs().keySet())) {
  System.out.println(ref + ": " + rowsOn(ref).size() + " orders");
}
Show.columns("a new reader of main", catalog.loadTable(Shop.ORDERS).schema());

// Two things went wrong here. An audit of `trial` would pass, and its fast-forward would
// succeed, with none of her rows in it. So let every audit check that the new rows are *there*.
//
// And her column is in production. `updateSchema()` has no `toBranch`, since a branch is a line of
// snapshots and nothing more. The schema, the partition spec and the properties belong to the table,
// and all branches share them. To try out such changes, use another table.

// [#tags]
// == A snapshot to keep
//
// The accountant has closed the first quarter, and must be able to show those figures for years. In
// lesson 4 we noted a snapshot's id for her. A tag keeps that note in the table itself, where every
// engine finds it: in Spark she can ask for `VERSION AS OF '2026-q1'`.

orders.manageSnapshots().createTag("2026-q1", firstQuarter).commit();

System.out.println("2026-q1: " + rowsOn("2026-q1").size() + " orders");
Show.columns("its columns", orders.newScan().useRef("2026-q1").schema());
Show.outcome("append", () -> orders.newAppend().appendFile(march).toBranch("2026-q1").commit());

// A tag takes no writes, and is read with the schema that its snapshot had, so there is no
// `tip_cents`. But a name is the lesser half of what it gives her.
//
// As lesson 4 warned, tables do not keep their snapshots for ever. A regular job calls
// `expireSnapshots()`, which removes the snapshots that are older than a cut-off, and deletes the
// files that only they use. Lesson 23 is about that job. Here we run it at its harshest, with a
// cut-off in the future, so that every snapshot counts as old.
//
// [predict]
// ====
// Which snapshots are left?
//
// * [ ] Only the current one.
// * [x] Those that a ref points to.
// * [ ] Those that a ref points to, and all their ancestors.
//
// Expiry never removes a snapshot that a ref points to. It needs no ancestors for that, since each
// snapshot lists all of its files, whichever commit added them.
// ====

void expire() {
  orders.expireSnapshots().expireOlderThan(System.currentTimeMillis() + 60_000).commit();
}

expire();

Show.snapshots(orders);
System.out.println("\n2026-q1: " + rowsOn("2026-q1").size() + " orders");
System.out.println("the flawed file is on disk: " + orders.io().newInputFile(march.location()).exists());

// The quarter is whole, and the flawed export has finally left the disk. But `trail` has survived
// too. By default a ref lives for ever, and a forgotten one holds on to every file of its snapshot,
// long after `main` has replaced or deleted them.
//
// picture::history[title="After expiry, only snapshots with a ref are left"]

// [#ref-age]
// == Refs that remove themselves
//
// So give a ref its *retention* when you create it. These are settings of `manageSnapshots()`, and
// they do nothing until an expiry runs:
//
// `setMaxRefAgeMs`:: The age at which the ref itself is removed. `main` never is.
// `setMaxSnapshotAgeMs`:: For a branch, a cut-off of its own for the ancestors of its head.
// `setMinSnapshotsToKeep`:: For a branch, how many snapshots stay however old they are. The default
// is one, the head.
//
// The first has a catch. We tag the quarter once more, for a review, and allow the new tag just as
// long as has passed since March was mended. The stray branch gets one millisecond, and the
// accountant's tag ten years.

long sinceMarch = System.currentTimeMillis() - orders.snapshot(firstQuarter).timestampMillis();
orders.manageSnapshots().
    createTag("review", firstQuarter).
    setMaxRefAgeMs("review", sinceMarch - 1).
    setMaxRefAgeMs("trail", 1).
    setMaxRefAgeMs("2026-q1", java.time.Duration.ofDays(3653).toMillis()).
    commit();
System.out.println("before: " + new TreeSet<>(orders.refs().keySet()));

expire();
System.out.println("after:  " + new TreeSet<>(orders.refs().keySet()));

// The tag `review` was brand new, and it is gone. A ref does not record when it was created: its
// age is *the age of its snapshot*. Put a tag for thirty days on a snapshot that is two months old,
// and the next expiry takes the tag, and the snapshot with it. For a branch the same rule is handy,
// since each commit makes it young again, and only an abandoned one grows old.

// [#limits]
// == Where the guarantee ends
//
// * Iceberg does not run your audit, or know of it. Any writer can commit straight to `main`, and
// any reader can read your branch.
// * A fast-forward publishes the head that the branch has *then*. If others write to it, that may
// not be the one that you audited. Give each load a branch of its own.
// * All refs of a table live in one metadata file, behind one pointer. In our catalog a commit to
// one branch can therefore lose the swap to a commit to another. An append then retries, as ever,
// and so does a cherry-pick. Creating, fast-forwarding or removing a ref does not: it throws
// `CommitFailedException`, and needs the loop of lesson 7.
// * A ref belongs to one table. Branches of the same name on two tables are not published together.
// * A tag protects against expiry, not against people: `replaceTag` moves it and `removeTag` drops
// it. Nor is it a backup, as its files are the table's own.
// * A row that you must erase stays readable for as long as any ref's snapshot has it.

// == Summary
//
// You can now stage a load on a branch, audit it as a whole table, and publish it in one swap. You
// know what to do when `main` has moved, and how to keep a snapshot for just as long as it is needed.
// The next lesson turns to the jobs that wait for what you publish, and want to read only what is new.
//
// [reflect]
// ====
// A colleague says that a transaction does all this already: stage the append, check the new rows,
// and publish only if it looks right. When is he right, and what does a branch add?
//
// He is right if one process writes its rows and checks just those. But as lesson 12 said, a draft
// cannot be scanned, and it lives in that process's memory. Nobody else can see it, and after a
// crash only orphan files are left. A branch is committed, so another engine or a person can audit
// it tomorrow, and a load that failed stays there to be examined. There is one more difference. If
// `main` has moved, a transaction repeats its append on top without asking, and a fast-forward
// refuses. Only the second promises that readers get exactly the table that was checked.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#snapshot-references[snapshot references]
// and the https://iceberg.apache.org/spec/#snapshot-retention-policy[retention policy] in the spec,
// and https://iceberg.apache.org/docs/latest/branching/[branching and tagging] in the docs.
