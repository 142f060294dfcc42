// = Automatic retries
// :part: What ACID means here
// :summary: Why a losing append succeeds, a losing schema change does not, and retries run out.
//
// In the last lesson Bob lost a race, got an exception, and had to reload, rebuild and commit
// again. Schemas change a few times a year. Orders arrive all day, from every kiosk at once. Do you
// have to write that loop around every append, too?
//
// You do not, and the reason lies in what the two changes *say*. Think of a shopping list that two
// people keep. "Add milk" makes sense whatever the other has written meanwhile, so you can carry it
// out on the latest list. "Here is my fair copy of the list" is wrong as soon as anyone else has
// touched the original. An append is the first kind of change, and a new schema is the second.
// This lesson watches Iceberg retry the first kind for you, and finds out where it stops.

import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

// [#settings]
// == Four settings
//
// The retries are governed by *table properties*: pairs of strings that are kept in the metadata
// file, so that every writer of the table finds the same ones. These are the four, with the values
// that apply if nobody sets them.

Show.grid(List.of("property", "default"), List.of(
    List.of(TableProperties.COMMIT_NUM_RETRIES,
        TableProperties.COMMIT_NUM_RETRIES_DEFAULT),
    List.of(TableProperties.COMMIT_MIN_RETRY_WAIT_MS,
        TableProperties.COMMIT_MIN_RETRY_WAIT_MS_DEFAULT),
    List.of(TableProperties.COMMIT_MAX_RETRY_WAIT_MS,
        TableProperties.COMMIT_MAX_RETRY_WAIT_MS_DEFAULT),
    List.of(TableProperties.COMMIT_TOTAL_RETRY_TIME_MS,
        TableProperties.COMMIT_TOTAL_RETRY_TIME_MS_DEFAULT)));

// A writer that loses waits for the minimum, and then twice as long after each further loss, up to
// the maximum. This is called *exponential backoff*. Each wait is stretched by a small random
// amount, so that two losers do not come back in step. The writer gives up when it has used its
// retries, or when the total time is over.
//
// We force our races with hooks, so waiting would gain us nothing, and we cut it to a millisecond.
// On a real table, keep the waits: they are what lets a crowd of writers spread out.

var setUp = Scratch.catalog("Set-up");
setUp.loadTable(Shop.createOrders(setUp, "2026-01")).updateProperties().
    set("commit.retry.min-wait-ms", "1").
    set("commit.retry.max-wait-ms", "1").
    commit();

// [#stale-append]
// == An append from a stale handle
//
// Alice runs a till, which commits each order as it is rung up. Bob loads a month's file at a time.
// Both load the table, and Bob prepares an append. Then Alice commits, so his handle is stale.
//
// [predict]
// ====
// This is just how Bob's schema change failed. What becomes of his append?
//
// * [ ] It fails with `CommitFailedException`.
// * [ ] It succeeds, and Alice's order is lost, as his handle never knew of it.
// * [x] It succeeds, and the table has her order and his.
//
// All that Bob has prepared is a list of files to add. The new snapshot is not built until
// `commit()`, which begins by refreshing the handle. So it is built on top of Alice's.
// ====

var bobsCatalog = Scratch.catalog("Bob");
Table bob = bobsCatalog.loadTable(Shop.ORDERS);
Table alice = Scratch.catalog("Alice").loadTable(Shop.ORDERS);

Iterator<Record> till = Shop.orders("2026-12", 99).iterator();

void aliceAppends() {
  Rows.append(alice, "till", List.of(till.next()));
}

DataFile bobWrites(String month) {
  return Rows.write(bob, month, Shop.orders(month));
}

AppendFiles prepared = bob.newAppend().appendFile(bobWrites("2026-02"));
aliceAppends();

Show.outcome("Bob", () -> prepared.commit());
System.out.println(Rows.read(bob).stream().map(row -> row.getField("order_id")).toList());

// The orders from 201 on are Bob's, and the last one is Alice's. Now look at how he got there.
//
// picture::race[title="Bob's commit catches up first, and is never rejected"]
//
// Nothing was rejected, so this was no retry at all. Remember that when you test your own code: a
// stale handle is not enough to make an append lose.

// [#lost-swap]
// == An append that really loses
//
// To lose, Bob must be overtaken *inside* `commit()`, between its refresh and its swap. The hook
// `beforeSwap` puts Alice there. A second hook, `afterWrite`, notes each file that Bob writes, for
// the next step.

var written = new ArrayList<String>();
bobsCatalog.afterWrite(written::add);
bobsCatalog.beforeSwap(1, n -> aliceAppends());

Show.outcome("Bob", () -> bob.newAppend().appendFile(bobWrites("2026-03")).commit());

// picture::race[title="One call of commit(), and two attempts"]
//
// The catalog rejected Bob exactly as it did in the last lesson, with the same exception. But this
// time `commit()` caught it, waited, loaded Alice's version, built a snapshot on that, and swapped
// again. It is the loop that you wrote by hand, and Bob's code saw none of it.
//
// picture::history[table=shop.orders,title="A straight line: Bob's snapshot follows Alice's"]
//
// The history has no fork and no trace of the first attempt. It reads as if the two had politely
// taken turns.

// [#cost]
// == What the retry cost
//
// [predict]
// ====
// An append writes a data file, a manifest, a manifest list and a metadata file. Which of them did
// Bob have to write twice?
//
// * [ ] All four.
// * [x] The manifest list and the metadata file.
// * [ ] Only the metadata file.
//
// The data file holds Bob's rows and the manifest names that file. Neither says anything about the
// rest of the table, so both are still right. The manifest list names *all* the manifests of the
// snapshot, and must now include Alice's. The metadata file must have her snapshot.
// ====

void showWritten() {
  Show.grid(List.of("Bob wrote", "still on disk"), written.stream().
      map(file -> List.of(Show.name(file), bob.io().newInputFile(file).exists())).
      toList());
}

showWritten();

// The number in the middle of a manifest list's name counts the attempts. Iceberg removed the first
// list when it had won. The first metadata file stays behind as an orphan, as in the last lesson.
//
// This is why optimistic concurrency is affordable. Bob may have spent an hour writing data files,
// and a lost race costs his append two small files.

// [#which-retry]
// == Which changes are retried?
//
// Let us give five kinds of change the same bad luck. Alice overtakes the first attempt of each
// with an append, and we count how often Bob comes to the swap.
//
// [predict]
// ====
// Alice only adds an order, which clashes with none of these. Which of them fail?
//
// * [x] Only the new column.
// * [ ] The new column and the property, as neither makes a snapshot.
// * [ ] All but the append.
//
// Iceberg retries a change that it keeps as an instruction: add these files, remove what matches
// this filter, set this key. It can carry those out on any version. It does not ask whether the
// rival's commit was harmless, and then decide.
// ====

int attempts;

List<Object> loseOnce(String label, PendingUpdate<?> change) {
  bobsCatalog.beforeSwap(2, n -> {
    attempts = n;
    if (n == 1) aliceAppends();
  });
  try {
    change.commit();
    return List.of(label, attempts, "succeeded");
  } catch (CommitFailedException e) {
    return List.of(label, attempts, "CommitFailedException");
  }
}

var january = Expressions.lessThan("ordered_at", "2026-02-01T00:00:00");
Show.grid(List.of("change", "attempts", "outcome"), List.of(
    loseOnce("append", bob.newAppend().appendFile(bobWrites("2026-04"))),
    loseOnce("delete", bob.newDelete().deleteFromRowFilter(january)),
    loseOnce("overwrite",
        bob.newOverwrite().overwriteByRowFilter(january).addFile(bobWrites("2026-01"))),
    loseOnce("set a property", bob.updateProperties().set("team", "finance")),
    loseOnce("add a column", bob.updateSchema().addColumn("tip", Types.LongType.get()))));

// `UpdateSchema` is the fair copy. Each call on it is worked out against the schema that it began
// with: `addColumn` picks the next free field id there and then, and `renameColumn` turns a name
// into an id. On a newer schema that id may be taken, or that name may mean another column. Iceberg
// does not guess what you would have wanted. It makes one attempt, and leaves the loop to you.
//
// So on a table with busy writers, it is the rare schema change that needs your care, and not the
// constant appends.

// [#run-out]
// == When the retries run out
//
// Now it is rush hour, and Alice overtakes Bob every time.
//
// [predict]
// ====
// `commit.retry.num-retries` has its default. How does Bob's append end?
//
// * [ ] It goes on until Alice stops, as an append can always be applied.
// * [ ] It fails after four attempts.
// * [x] It fails after five attempts.
//
// The first attempt is no retry, so four retries make five attempts. Then `commit()` lets the last
// `CommitFailedException` out. With the default waits, Bob would have slept for about a second and
// a half in all, so the total timeout is seldom what stops a writer.
// ====

written.clear();
DataFile may = bobWrites("2026-05");
bobsCatalog.beforeSwap(99, n -> {
  attempts = n;
  aliceAppends();
});

Show.outcome("Bob", () -> bob.newAppend().appendFile(may).commit());
System.out.println("attempts: " + attempts + "\n");
showWritten();

// picture::race[title="Every attempt starts from the latest version, and is overtaken"]
//
// Compare this with the stale handle of the last lesson, which was rejected on the same version
// again and again. Here the version moves on each time. That is how real *contention* looks in a
// log: more writers want the pointer than it can serve.
//
// None of May's orders is in the table. On its way out, Iceberg removed the manifest and the
// manifest lists. It left the data file alone, because Bob wrote that, and may want it again.

// [#more-retries]
// == The mend: the same file, and more patience
//
// `CommitFailedException` still means that nothing was committed. So Bob can put the same
// `DataFile` into a new append, with no need to write it again. As this table is often so busy, he
// first raises its limit. Alice then wins as many races as defeated him before.

bobsCatalog.clearHooks();
bob.updateProperties().set("commit.retry.num-retries", "10").commit();

bobsCatalog.beforeSwap(99, n -> {
  attempts = n;
  if (n <= 5) aliceAppends();
});
Show.outcome("Bob", () -> bob.newAppend().appendFile(may).commit());
System.out.println("attempts: " + attempts);

// Mind that a property is the table's, and not Bob's: each writer gets the new limit once it has
// refreshed. And patience only treats the symptom. A table takes one commit at a time, however many
// machines write to it. The cure is fewer and larger commits: the till should collect its orders
// for a minute, and many workers should hand their files to one committer.

// [#loop-around-job]
// == The mistake: a loop around the whole job
//
// After a failure like that, someone wraps the loading job in a loop, or lets the scheduler run it
// again. This job commits each of its files by itself. To keep the run short we turn Iceberg's own
// retries off, and let Alice overtake just the second commit.

bobsCatalog.clearHooks();
bob.updateProperties().set("commit.retry.num-retries", "0").commit();

void runUntilDone(Runnable job) {
  for (int run = 1; ; run++) {
    try {
      job.run();
      return;
    } catch (CommitFailedException e) {
      if (run == 3) throw e;
    }
  }
}

void showCounts(List<DataFile> files) {
  var live = Rows.files(bob).stream().map(DataFile::location).toList();
  files.forEach(file -> System.out.println(Show.name(file.location())
      + ", times in the table: " + Collections.frequency(live, file.location())));
}

var summer = List.of(bobWrites("2026-06"), bobWrites("2026-07"));
bobsCatalog.beforeSwap(2, n -> {
  if (n == 2) aliceAppends();
});

runUntilDone(() -> summer.forEach(file -> bob.newAppend().appendFile(file).commit()));
showCounts(summer);

// June's orders now count twice. The exception said that *this commit* changed nothing, and the
// loop took it to mean that the *job* had changed nothing. Iceberg does not check whether a file is
// in the table already. You spot this by totals that are too high after a night with a rerun, and
// by two snapshots that add the same rows.
//
// The mend is to make the job one commit, so that both mean the same. Then a loop around it is
// safe.

var autumn = List.of(bobWrites("2026-09"), bobWrites("2026-10"));
bobsCatalog.beforeSwap(1, n -> aliceAppends());

runUntilDone(() -> {
  AppendFiles append = bob.newAppend();
  autumn.forEach(append::appendFile);
  append.commit();
});
showCounts(autumn);

// [#limits]
// == Where the guarantee ends
//
// * Retries make success likely, and never certain. There is no queue, and a writer that has lost
// often has no better chance the next time. Your code must still expect the exception.
// * Only `CommitFailedException` is retried, as only that says "you lost, and nothing happened". A
// full disk or a database that is down reaches you at once. Lesson 11 is about the failure after
// which nobody knows whether the commit happened.
// * Schema changes are never retried, and neither are the changes of partitioning in lesson 17.
// * A retry repeats the *commit*, and none of your code before it. If you read the table to decide
// what to write, then your old decision is applied to a table that you have not seen.

// == Summary
//
// You can now say which changes Iceberg retries and why, what an attempt costs, how to tell
// contention from a stale handle, and what is safe to do when the retries run out. The last of
// those limits should worry you, though. Bob's overwrite was retried as readily as his append. What
// if Alice had changed the very rows that he was replacing? That is the next lesson.
//
// [reflect]
// ====
// Forty workers each append one small file to the same table every few seconds, and some now fail
// with `CommitFailedException`. A colleague wants to set `commit.retry.num-retries` to 1000 and the
// waits to zero. What would happen, and what would you do?
//
// Fewer commits would fail, and no data would be harmed. But only one writer can win each version,
// and without waits the others come straight back and collide again. Each lost attempt writes a
// manifest list and a metadata file, so the load on the storage and the catalog grows, and the
// table takes commits no faster. Some more retries, with the waits kept, are a fair stopgap. The
// mend is to commit less often: let the workers write their files side by side, and have one of
// them append them all in one commit.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#commit-conflict-resolution-and-retry[conflicts and retries] in
// the spec, and https://iceberg.apache.org/docs/latest/reliability/#cost-of-retries[the cost of retries]
// and https://iceberg.apache.org/docs/latest/configuration/#table-behavior-properties[the properties]
// in the docs.
