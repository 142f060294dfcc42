// = Isolation levels
// :part: What ACID means here
// :summary: Two atomic commits can still lose an update, unless you ask for validation.
//
// The last lesson ended on a worry. A retry repeats the commit, and not the thinking that went
// before it. That is fine for an append of new orders, which owes nothing to what the table holds.
// But every correction *reads* the table, works something out, and writes the result. What if the
// rows that it read have changed by the time it commits?
//
// Git has the same gap. When your push is refused, you rebase and push again, and you count on the
// rebase to stop if someone else has edited the same lines. Iceberg's retry is a rebase that by
// default hardly ever stops. The checks that make it stop are called *validation*, and how much
// they rule out is the writer's *isolation level*. You may have read that Iceberg is serializable,
// the strictest level. It can be. In the Java API, it is not until you ask.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

// [#set-up]
// == A table for each experiment
//
// We are going to damage a good many tables. `newTable` makes one with February's orders in a
// single file, and gives Alice and Bob a handle each. It cuts the retry waits as in the last
// lesson. `ids` lists the orders that a new reader finds.

var setUp = Scratch.catalog("");
var alicesCatalog = Scratch.catalog("Alice");
var bobsCatalog = Scratch.catalog("Bob");
setUp.createNamespace(Namespace.of("shop"));

TableIdentifier id;
Table alice, bob;

void newTable(String name) {
  id = TableIdentifier.of("shop", name);
  Table table = setUp.buildTable(id, Shop.ORDERS_SCHEMA).
      withProperty("commit.retry.min-wait-ms", "1").
      withProperty("commit.retry.max-wait-ms", "1").
      create();
  Rows.append(table, "2026-02", Shop.orders("2026-02"));
  alice = alicesCatalog.loadTable(id);
  bob = bobsCatalog.loadTable(id);
}

List<Long> ids() {
  return Rows.read(setUp.loadTable(id)).stream().
      map(row -> (Long) row.getField("order_id")).toList();
}

newTable("lost_update");
System.out.println(ids());

// [#lost-update]
// == Two corrections at once
//
// Alice has to cancel order 201, and Bob order 202. Each does it as in lesson 4: read the month,
// write a file without that order, and overwrite the month with it. Both have read before either
// commits.
//
// [predict]
// ====
// Alice commits, and then Bob. What happens?
//
// * [ ] Both succeed, and both orders are gone.
// * [x] Both succeed, and order 201 is still there.
// * [ ] Bob gets an exception, as Alice changed the month after he read it.
//
// Bob's overwrite says "remove whatever February has, and add this file". His `commit()` catches up
// with Alice, and does just that. It removes her file, and adds his, which was made from rows that
// still had order 201.
// ====

var february = Expressions.and(
    Expressions.greaterThanOrEqual("ordered_at", "2026-02-01T00:00:00"),
    Expressions.lessThan("ordered_at", "2026-03-01T00:00:00"));

DataFile without(Table table, long order) {
  return Rows.write(table, "without-" + order, Rows.read(table).stream().
      filter(row -> !row.getField("order_id").equals(order)).toList());
}

OverwriteFiles cancelByFilter(Table table, long order) {
  return table.newOverwrite().overwriteByRowFilter(february).
      addFile(without(table, order));
}

void race(PendingUpdate<?> alices, PendingUpdate<?> bobs) {
  alices.commit();
  Show.outcome("Bob", () -> bobs.commit());
  System.out.println("the table: " + ids());
}

race(cancelByFilter(alice, 201), cancelByFilter(bob, 202));

// This is a *lost update*. Alice was told that her commit succeeded, and it did, and now it is
// undone. No exception was thrown and no swap was rejected. The compare-and-swap guards the
// milliseconds inside `commit()`. This race began when Bob read the rows, which in a real job may
// be an hour earlier.
//
// picture::race[from=set-up,title="Bob reads v1, and commits his result on top of v2"]

// [#doubled]
// == Does it help to name the file?
//
// A filter removes whatever matches, even a file that Bob has never seen. So let each of them name
// the file that they read, with `deleteFile`.
//
// [predict]
// ====
// When Bob commits, Alice has already taken that file out of the table. What happens?
//
// * [ ] Bob gets an exception, as his file is not there to delete.
// * [ ] The same as before: Alice's correction is lost.
// * [x] Both succeed, and some orders are in the table twice.
//
// By default, a file that is already gone is no error. Bob's commit removes nothing and adds his
// copy of the month, next to Alice's.
// ====

OverwriteFiles cancelByFile(Table table, long order) {
  OverwriteFiles change = table.newOverwrite().addFile(without(table, order));
  Rows.files(table).forEach(change::deleteFile);
  return change;
}

newTable("doubled");
race(cancelByFile(alice, 201), cancelByFile(bob, 202));

// That is worse. Each cancelled order lives on in the other's file, and the rest count twice.
// Iceberg cannot know better: it was handed files, and was never told what they were made from.

// [#snapshot-isolation]
// == Say what you read
//
// Two more calls tell it. `validateFromSnapshot` names the snapshot that Bob read, so all that came
// after it is a rival's work. `validateNoConflictingDeletes` asks that no rival has removed or
// replaced the data that he is replacing. To make it hard, Alice commits at the last possible
// moment, when Bob's first attempt has already passed the check.

OverwriteFiles snapshotLevel(OverwriteFiles change, Table read) {
  return change.
      validateFromSnapshot(read.currentSnapshot().snapshotId()).
      validateNoConflictingDeletes();
}

newTable("validated");
bobsCatalog.beforeSwap(1, n -> cancelByFile(alice, 201).commit());

Show.outcome("Bob", () -> snapshotLevel(cancelByFile(bob, 202), bob).commit());
System.out.println("the table: " + ids());

// picture::race[title="The retry looks at Alice's version, and goes no further"]
//
// Validation runs in *every* attempt, against the version that the attempt builds on, and the swap
// succeeds only if that version is still the latest. So nothing can slip in between the check and
// the commit. This level is *snapshot isolation*. Lesson 6 showed its reader's side, and this is
// the writer's: of two who change the same data, the first to commit wins, and the second is told.
//
// He is told with a `ValidationException`, which Iceberg never retries. `CommitFailedException`
// means "you were too slow", and another attempt may do. This one means "your work is out of date",
// and only you can do the work again: refresh, *read again*, write a new file, and commit.

bob.refresh();
Show.outcome("Bob", () -> snapshotLevel(cancelByFile(bob, 202), bob).commit());
System.out.println("the table: " + ids());

// [#write-skew]
// == A conflict in which nobody deletes anything
//
// A late order, 205, is sent to both Alice and Bob. Iceberg has no unique keys, so each looks
// first, and adds the order only if it is not there. An append has no such validations to turn on.
// They use an overwrite that removes nothing, at the level that has just served so well.
//
// [predict]
// ====
// Both look, and find no order 205. Alice commits, and then Bob. What happens?
//
// * [x] Both succeed, and the order is there twice.
// * [ ] Bob gets a `ValidationException`.
// * [ ] Both succeed, and Bob's row replaces Alice's.
//
// Snapshot isolation asks whether a rival took away something that you are replacing. Alice took
// nothing away. What Bob relied on was that a row was *absent*.
// ====

DataFile lateOrder(Table table, long order) {
  Record row = Shop.order(order, 1, "2026-02-27T16:00", "mocha", 420);
  return Rows.write(table, "late-" + order, List.of(row));
}

OverwriteFiles addIfAbsent(Table table, long order) {
  if (Rows.read(table).stream().anyMatch(row -> row.getField("order_id").equals(order))) {
    throw new IllegalStateException("Order " + order + " is there already");
  }
  return snapshotLevel(table.newOverwrite().addFile(lateOrder(table, order)), table);
}

newTable("write_skew");
race(addIfAbsent(alice, 205), addIfAbsent(bob, 205));

// This is *write skew*: each writer changes something that the other one read, and they overwrite
// nothing of each other's. Had they taken turns, in either order, the second would have found the
// order. Writers are *serializable* if the result is always one that taking turns could have given.

// [#serializable]
// == Serializable
//
// One more call gets us there. `validateNoConflictingData` asks that no rival has *added* data that
// you would have read. You say what you read with `conflictDetectionFilter`, which is the `WHERE`
// clause of your query. We try it against the same order, and then against another.

OverwriteFiles addOnce(Table table, long order) {
  return addIfAbsent(table, order).
      conflictDetectionFilter(Expressions.equal("order_id", order)).
      validateNoConflictingData();
}

newTable("same_order");
race(addOnce(alice, 205), addOnce(bob, 205));

newTable("other_order");
race(addOnce(alice, 206), addOnce(bob, 205));

// The duplicate is refused, and writers who are not in each other's way both get through. Without
// the filter, any new file would have stopped Bob.
//
// Note the words "can contain" in the message. Validation opens no data file. It goes by the lowest
// and highest values in the manifests, as the delete in lesson 4 did. Here Alice adds one file with
// orders on either side of Bob's.

newTable("near_miss");
race(alice.newAppend().appendFile(Rows.write(alice, "either-side", List.of(
        Shop.order(205, 1, "2026-02-27T16:00", "mocha", 420),
        Shop.order(207, 2, "2026-02-27T17:00", "filter", 300)))),
    addOnce(bob, 206));

// Order 206 is not in the table, and Bob was refused all the same. Validation errs on the safe
// side. So the exception does not prove that a rival did your work for you. It only says "look
// again".

// [#mistakes]
// == Three ways to get it wrong
//
// The first is to name the wrong snapshot. Bob reads, and writes his file. Then he refreshes "to be
// safe", and validates from what is current by then. It also happens when code catches the
// `ValidationException`, and commits the old file again with a newer snapshot id.

newTable("wrong_snapshot");
OverwriteFiles outOfDate = cancelByFilter(bob, 202);
cancelByFilter(alice, 201).commit();

bob.refresh();
Show.outcome("Bob", () -> snapshotLevel(outOfDate, bob).commit());
System.out.println("the table: " + ids());

// The lost update is back, in code that looks careful. Bob has claimed to have read Alice's
// snapshot, and Iceberg believes him. Take the id from the very handle that you read, before
// anything can refresh it.
//
// The second is to name no snapshot. This time Bob is all alone.

newTable("no_snapshot");
Show.outcome("Bob", () -> cancelByFilter(bob, 202).validateNoConflictingData().commit());

// With no starting point, the table's whole history counts as rival work, even the commit that
// loaded February. Suspect this when a conflict names an old file, and comes back in every run.
//
// The third is to trust a table property that has a promising name.

newTable("property");
bob.updateProperties().set("write.delete.isolation-level", "serializable").commit();
race(cancelByFilter(alice, 201), cancelByFilter(bob, 202));

// That property, like `write.update.isolation-level` and `write.merge.isolation-level`, is a
// message to engines. Spark reads it, takes `serializable` if it is not set, and makes the calls
// that you have just made. The Java API does not look at it. When you call the API, you are the
// engine.

// [#default-matrix]
// == Every pair, with the defaults
//
// Which other pairs go wrong? We need not guess. We race each pair on a table of its own, and judge
// the result against taking turns, which `inTurn` works out on a plain list.
//
// An `append` adds a late order, and a `delete` removes all of February by its filter. The two
// overwrites cancel an order, as above. A *rewrite* is new: it exchanges files for others with the
// same rows, which is how lesson 23 merges small files.

PendingUpdate<?> prepare(String operation, Table table, long order) {
  return switch (operation) {
    case "append" -> table.newAppend().appendFile(lateOrder(table, order + 4));
    case "delete" -> table.newDelete().deleteFromRowFilter(february);
    case "rewrite" -> table.newRewrite().deleteFile(Rows.files(table).get(0)).
        addFile(Rows.write(table, "copy", Rows.read(table)));
    case "by filter" -> cancelByFilter(table, order);
    default -> cancelByFile(table, order);
  };
}

void inTurn(String operation, List<Long> orders, long order) {
  switch (operation) {
    case "append" -> orders.add(order + 4);
    case "delete" -> orders.clear();
    case "rewrite" -> {}
    default -> orders.remove(Long.valueOf(order));
  }
}

void cell(String level, String first, String second) {
  newTable((level + "_" + first + "_" + second).replace(' ', '_'));
  var expected = new ArrayList<>(List.of(201L, 202L, 203L, 204L));
  PendingUpdate<?> bobs = prepare(second, bob, 202);
  if (bobs instanceof OverwriteFiles change && !level.equals("default")) {
    snapshotLevel(change, bob).conflictDetectionFilter(february);
    if (level.equals("serializable")) change.validateNoConflictingData();
  }
  prepare(first, alice, 201).commit();
  inTurn(first, expected, 201);
  String result = "ok";
  try {
    bobs.commit();
    inTurn(second, expected, 202);
  } catch (ValidationException e) {
    Scratch.note("Bob", "gets a ValidationException");
    result = "refused";
  }
  List<Long> found = ids();
  if (!found.equals(expected)) {
    result = "WRONG";
    System.out.println(level + ", " + first + " then " + second + ": " + found);
  }
  Scratch.cell(level, first, second, result, id);
}

// Bob prepares his change, Alice commits hers, and Bob commits. A cell says `ok` if both got
// through and the table is right, `refused` if Bob was stopped and Alice's work is whole, and
// `WRONG` otherwise. The code prints what the wrong tables hold. Alice has only one kind of
// `overwrite`, as both do the same for the one who commits first.
//
// [predict]
// ====
// Nobody asks for validation. Which of Bob's operations can leave a wrong table?
//
// * [ ] All but the append.
// * [ ] The rewrite and the two overwrites, as they all read before they write.
// * [x] Only the two overwrites.
//
// The append and the delete read nothing, so they mean the same on any version. The rewrite does
// read, but it always checks that the files it replaces are still in the table.
// ====

var firsts = List.of("append", "delete", "rewrite", "overwrite");
for (String first : firsts) {
  for (String second : List.of("append", "delete", "rewrite", "by filter", "by file")) {
    cell("default", first, second);
  }
}

// picture::matrix[name=default,title="No validation: Alice's commit in each row, then Bob's in each column"]
//
// You have met the last row. The others are new ways to be wrong. An overwrite by filter erases an
// order that was appended meanwhile. Either overwrite brings a deleted month back. And a rewrite,
// which changes no row at all, is enough to make an overwrite by file double them. So "only one job
// ever corrects this table" is no defence, if another job tidies its files.

// [#validated-matrix]
// == The overwrites again, with validation
//
// Only the last two columns need mending. We run them at both levels, with February as the conflict
// detection filter.

for (String level : List.of("snapshot", "serializable")) {
  for (String first : firsts) {
    cell(level, first, "by filter");
    cell(level, first, "by file");
  }
}

// picture::matrix[name=snapshot,title="Snapshot isolation: Alice's commit in each row, then Bob's overwrite"]
//
// One wrong cell is left. Bob's filter removes a file that Alice *added*, and this level does not
// look at additions. If you work at this level, name the files that you read. The late order then
// stays, and neither writer is held up.
//
// picture::matrix[name=serializable,title="Serializable: Alice's commit in each row, then Bob's overwrite"]
//
// Nothing is wrong now, and you can see the price. Bob is refused even after an append that would
// have done his overwrite by file no harm. On a table with a steady stream of appends, a slow job
// with a wide filter may never get through. Make the filter as narrow as what you really read, and
// no narrower.

// [#limits]
// == Where the guarantee ends
//
// * The level belongs to one commit, and not to the table. Validation keeps *your* commit from
// building on a stale read. It cannot stop a careless writer from undoing your work afterwards, so
// every writer that reads has to use it.
// * Iceberg does not see your reads. If the snapshot id or the filter is not what you read, it
// checks the wrong thing and says nothing.
// * It compares files, and not rows. Two corrections to different orders in one file conflict.
// * It covers one table. If you read `shop.stores` to decide what to write to `shop.orders`,
// nothing checks that the kiosks are still the same.
// * Other operations have their own checks: `newDelete()` with named files has
// `validateFilesExist`, and the `RowDelta` of lesson 19 has a set like the overwrite's.

// == Summary
//
// You can now recognise a lost update and write skew, choose a level, and ask for it:
//
// A write that read nothing:: needs no validation. Iceberg's retries are enough.
// Snapshot isolation:: `validateFromSnapshot` and `validateNoConflictingDeletes`, on an overwrite
// that names the files it read.
// Serializable:: those two and `validateNoConflictingData`, with a `conflictDetectionFilter`.
//
// After a `ValidationException`, start again from the read. So far every loser has lived to hear
// that it lost. In the next lesson, the writer dies in the middle of its commit.
//
// [reflect]
// ====
// A colleague's job reads a month, corrects some prices, and overwrites the month by a filter. "It
// needs no validation," they say. "It calls `refresh()` right before `commit()`, and we have never
// seen a `CommitFailedException`." What would you tell them?
//
// The refresh updates the handle, and not the file that was made from the old rows. `commit()`
// refreshes anyway. That they see no exception is the very symptom: the overwrite is applied to
// whatever is there, and silently erases any order or correction that reached that month while the
// job ran. They should note the id of the snapshot that they read, validate from it against both
// deletes and new data in that month, and run the job again from the read when it is refused.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#commit-conflict-resolution-and-retry[conflicts and retries] in
// the spec, and https://iceberg.apache.org/docs/latest/reliability/#retry-validation[retry validation]
// and https://iceberg.apache.org/docs/latest/configuration/#write-properties[the engines' properties]
// in the docs.
