// = Testing races in every order
// :part: Iceberg at work
// :summary: A job passes the race that you thought of. Try every schedule, and find the one that breaks it.
//
// So far we have made every race by hand: a hook lets a rival commit at a moment that we picked.
// Such a test shows that the job survives that moment. Production picks its own moments. How do you
// know that none of them breaks your job?
//
// A stress test with many threads hopes to hit the bad moment by luck, and cannot repeat it when it
// does. But Iceberg jobs meet in very few places, so we can list all the ways in which they can
// meet, and run each one. This lesson takes about 25 minutes, and builds on lessons 8 and 11.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;
import workbook.races.*;

// [#set-up]
// == A job that loads a batch once
//
// An export has written a data file with February's four orders, and a job must add it to the table
// once, even when two copies of the job run. As in lesson 11, it names the batch in the snapshot's
// summary, and looks for that name first.
//
// Its author knows that Iceberg's automatic retry would not look again. So the table has retries
// turned off, and the job has a loop of its own: whenever it loses the swap, it starts again from
// the look.

var ORDERS = TableIdentifier.of("shop", "orders");

boolean has(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (batch.equals(snapshot.summary().get("batch-id"))) return true;
  }
  return false;
}

void lookAndLoad(Catalog catalog, String batch, DataFile file) {
  for (int attempt = 1; ; attempt++) {
    Table table = catalog.loadTable(ORDERS);
    if (has(SnapshotUtil.currentAncestors(table), batch)) return;
    try {
      table.newAppend().appendFile(file).set("batch-id", batch).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
    }
  }
}

var catalog = Scratch.catalog("");
catalog.createNamespace(Namespace.of("shop"));

DataFile newTableAndExport() {
  catalog.dropTable(ORDERS);
  Table table = catalog.buildTable(ORDERS, Shop.ORDERS_SCHEMA).
      withProperty("commit.retry.num-retries", "0").create();
  return Rows.write(table, "2026-02", Shop.orders("2026-02"));
}

DataFile february = newTableAndExport();

// [#by-hand]
// == The race that we thought of
//
// Alice and Bob each run a copy. We test it as we always have: when Alice has looked, and is just
// about to swap, Bob's whole job runs.

var alices = Scratch.catalog("Alice");
var bobs = Scratch.catalog("Bob");
alices.beforeSwap(1, n -> lookAndLoad(bobs, "2026-02", february));

lookAndLoad(alices, "2026-02", february);
System.out.println(Rows.read(catalog.loadTable(ORDERS)).size() + " orders");

// picture::race[title="Alice loses the swap, looks again, and stops"]
//
// The test passes, and most reviewers would accept the job. It has a bug.

// [#you-schedule]
// == You are the scheduler
//
// Two jobs on one table affect each other only through its pointer. So call each read of the pointer
// and each swap a *step*. What a job does between two steps, such as writing a manifest, the other
// cannot see. One order of all the steps is a *schedule*, and what must be true at the end of every
// schedule is an *invariant*. Ours is that the table has four orders.
//
// The workbook's `Explorer` gives each job a catalog that stops it before every step. It lets one
// job move at a time, checks the invariant at the end, puts the table back, and starts again with
// another schedule. The jobs are the real code, on real Iceberg.

february = newTableAndExport();

long countOrders(Catalog given) {
  Snapshot now = given.loadTable(ORDERS).currentSnapshot();
  return now == null ? 0 : Long.parseLong(now.summary().get("total-records"));
}

Explorer.Invariant fourOrders = (given, schedule) -> {
  long found = countOrders(given);
  if (found != 4) throw new AssertionError("Expected 4 orders, found " + found + ".");
};

Explorer twoCopies(Explorer.Job job) {
  return Explorer.on(catalog).job("Alice", job).job("Bob", job);
}

List<Schedule> everySchedule(Explorer.Job job) {
  return twoCopies(job).keepEquivalentOrders().bound(new Bound(99, 0)).tryAll(fourOrders);
}

Explorer.Job looking = given -> lookAndLoad(given, "2026-02", february);
var ofLooking = everySchedule(looking);
Scratch.schedules("looking", ofLooking);

// Every schedule has now run. `play` prints the first one that begins with the moves that you name,
// by the jobs' initials. Here Alice ends before Bob begins.

void play(List<Schedule> all, String moves) {
  for (Schedule schedule : all) {
    var initials = schedule.steps().stream().map(step -> step.actor().substring(0, 1)).toList();
    if (String.join("", initials).startsWith(moves)) {
      schedule.steps().forEach(step -> System.out.println(step.actor() + ": " + step.action()));
      System.out.println(schedule.failure().map(Throwable::getMessage).orElse("The invariant holds."));
      return;
    }
  }
  System.out.println("No schedule begins with " + moves);
}

play(ofLooking, "AAAAB");

// A new table is at version `v0`. Two of Alice's four steps are not in her code: `commit()` reads the
// pointer before its swap, and once more after it.
//
// Now try to get February into the table twice. On the site, choose who moves next. In `learn`, call
// `play` with moves of your own.
//
// picture::schedules[name=looking,title="Can you make this job load February twice?"]

// [#shortest]
// == The shortest failing schedule
//
// In a test, you let the explorer search. `check` first runs the jobs one after the other. Then it
// tries each schedule with one *disturbance*, such as a switch to the other job, and then schedules
// with two. It stops at the first that is wrong, so the one that it reports is easy to follow.
//
// [predict]
// ====
// Alice has looked, and found no February. When must Bob commit, for her to load it again?
//
// * [ ] Just before her swap.
// * [x] Before she calls `commit()`.
// * [ ] At no moment: without retries, any commit after her look makes her swap fail.
//
// `commit()` begins with a refresh, in its first attempt too. Alice's append is then built on Bob's
// version, so her swap succeeds, and her loop never runs again. The swap guards only the time since
// that refresh. Our hook came after it, in the one place where the job is safe.
// ====

String failing = "";
try {
  twoCopies(looking).check(fourOrders);
} catch (ScheduleFailure e) {
  System.out.println(e.getMessage());
  failing = e.schedule().id();
}

// The report leaves out a read after a swap that shows nothing new. Its last column says where the
// job's own code was, which in a compiled project is a file and a line.
//
// The bad moment is also the likely one: a real job spends minutes between its look and its
// `commit()`, and milliseconds inside it.

// [#replay]
// == Replaying it
//
// A schedule's id lists its disturbances, and `replay` runs that schedule alone. No clock and no luck
// is involved, so it fails every time, and you can set a breakpoint in it. The invariant sees the
// table before it is put back, which makes it a good place to look at the damage.

twoCopies(looking).replay(failing, (given, schedule) -> Show.rows(given.loadTable(ORDERS)));
System.out.println("afterwards: " + countOrders(catalog) + " orders");

// [#fix]
// == The fix
//
// The look has to be about the version that the append is built on. `validateWith`, from lesson 11,
// runs our test inside `commit()`, after the refresh. If it refuses, the loop looks again, and finds
// the batch. This job no longer depends on the table's retry setting.

void loadOnce(Catalog catalog, String batch, DataFile file) {
  for (int attempt = 1; ; attempt++) {
    Table table = catalog.loadTable(ORDERS);
    if (has(SnapshotUtil.currentAncestors(table), batch)) return;
    try {
      table.newAppend().appendFile(file).set("batch-id", batch).
          validateWith(ancestors -> !has(ancestors, batch)).
          commit();
      return;
    } catch (CommitFailedException | ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}

Explorer.Job validating = given -> loadOnce(given, "2026-02", february);
var ofValidating = everySchedule(validating);
Scratch.schedules("validating", ofValidating);

// picture::schedules[name=validating,title="Now try to break the fixed job"]

long wrong(List<Schedule> all) {
  return all.stream().filter(schedule -> schedule.failure().isPresent()).count();
}

Show.grid(List.of("job", "schedules", "wrong"), List.of(
    List.of("lookAndLoad", ofLooking.size(), wrong(ofLooking)),
    List.of("loadOnce", ofValidating.size(), wrong(ofValidating))));

// Many of these schedules differ only in the order of two reads, which cannot affect each other. We
// kept them with `keepEquivalentOrders`, and allowed any number of disturbances with `bound`, so that
// you could choose freely. A test needs far fewer.

// [#faults]
// == Faults
//
// A rival is not all that can happen to a job. `faults` lets any swap go wrong in the ways of lessons
// 10 and 11, and each fault counts as one disturbance. An exception makes a schedule wrong, unless
// you allow it with `mayThrow`. Here the fixed job runs alone, and meets each fault once.

List<List<Object>> endings = new ArrayList<>();

Explorer.on(catalog).job("Alice", validating).
    faults(CommitFault.values()).mayThrow(RuntimeException.class).bound(new Bound(1, 0)).
    check((given, schedule) -> endings.add(List.of(
        schedule.faults(),
        schedule.crashed("Alice") ? "dies" :
            schedule.thrownBy("Alice").map(e -> e.getClass().getSimpleName()).orElse("returns"),
        countOrders(given))));

Show.grid(List.of("faults", "the job", "orders"), endings);

// The same ending can leave no orders or four, so "the table has four orders" is too much to ask
// now. What the job really promises has two parts. If a copy returned, the batch is in the table.
// And whatever happened, one more run leaves it there exactly once.

// [#your-test]
// == A test for your own project
//
// This method checks that promise, for two copies and with faults. It uses nothing from the kit. To
// make it a JUnit test, copy it with `loadOnce`, `has`, `countOrders` and `ORDERS`, and put `@Test`
// on it. A `ScheduleFailure` is an `AssertionError`, so JUnit shows the schedule. The explorer needs
// only Iceberg, and xref:../manual/exploring-schedules.adoc[the manual] says how to add it to a build.
//
// The explorer undoes commits, so give it a catalog that is only for the test. Iceberg's
// `InMemoryCatalog` will do. This job never opens its data file, so a description of one is enough.

void loadsEachBatchOnce() {
  var memory = new InMemoryCatalog();
  memory.initialize("test", Map.of());
  memory.createNamespace(ORDERS.namespace());
  Table table = memory.buildTable(ORDERS,
          new Schema(Types.NestedField.required(1, "order_id", Types.LongType.get()))).
      withProperty("commit.retry.min-wait-ms", "1").
      withProperty("commit.retry.max-wait-ms", "1").create();
  DataFile file = DataFiles.builder(table.spec()).
      withPath("batch-7.parquet").withRecordCount(4).withFileSizeInBytes(100).build();
  Explorer.Job job = given -> loadOnce(given, "batch-7", file);

  int tried = Explorer.on(memory).job("first", job).job("second", job).
      faults(CommitFault.REQUEST_LOST, CommitFault.REPLY_LOST, CommitFault.CRASH_AFTER_SWAP).
      mayThrow(CommitStateUnknownException.class).
      bound(Bound.THOROUGH).
      check((given, schedule) -> {
        for (String name : List.of("first", "second")) {
          boolean returned = schedule.thrownBy(name).isEmpty() && !schedule.crashed(name);
          if (returned && countOrders(given) == 0) throw new AssertionError("Not loaded");
        }
        job.run(given);
        if (countOrders(given) != 4) throw new AssertionError("Not loaded exactly once");
      });
  System.out.println(tried + " schedules, and none is wrong");
}

loadsEachBatchOnce();

// `Bound.THOROUGH` means every schedule with up to two disturbances. To see that such a test can
// fail, break the job once: take `validateWith` out, and run it again.

// [#limits]
// == Where the guarantee ends
//
// A pass means that this invariant held in the schedules that were tried. It proves no more.
//
// * *Bounds.* A bug that needs three disturbances, a third job, or a table in another state is not
// found. The default bound tries each disturbance alone, and then only a sample of the pairs.
// * *State outside the catalog.* The explorer stops a job only at the catalog that it gave it, and at
// that catalog's files if you ask with `stopAtFiles`. A queue, another database or a static field is
// neither interleaved nor put back. Reset those in `beforeEach`.
// * *The catalog's own bugs.* A swap is one step, so the explorer takes for granted that it is atomic.
// The probes of lesson 16 test that.
// * *Requests that land late.* Here a lost request is lost for good. A real one may only be slow, and
// reach the catalog after the job has looked again. Validation covers that, but no schedule tests it.
// * *Real time.* A schedule is an order, with no durations. Timeouts, leases, clocks that disagree and
// retention by age need tests of their own.

// == Summary
//
// You can now state what a job promises as an invariant, check it in every schedule within a bound,
// read the shortest one that fails, and replay it. A hook at the swap tests one moment. The gap that
// matters is usually earlier, between what your code read and what `commit()` reads again.
//
// [reflect]
// ====
// A colleague ran `lookAndLoad` from two threads a thousand times, starting both at the same instant,
// and February was never doubled. They say that the explorer's schedule is only theory. Is it?
//
// Two threads that start together tend to refresh before either swaps, which is the safe case that our
// hook made too. The test repeated a few similar schedules many times. In production one copy starts
// later or runs slower, and the other commits in the long time between its look and its `commit()`.
// The explorer's schedule is a run of the real code, and needs nothing more than that delay.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/docs/latest/reliability/#concurrent-write-operations[concurrent writes] in
// the docs. The explorer follows the idea of https://github.com/emichael/dslabs[DSLabs], which checks
// distributed systems in this way.
