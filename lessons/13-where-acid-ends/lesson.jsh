// = Where ACID ends
// :part: What ACID means here
// :summary: A job writes two tables, and the second write fails. The first one stays.
//
// A transaction put several changes to one table into one swap. Now the accountant wants a second
// table, `shop.ledger`, with one line for each month's takings. So the monthly job has two things
// to write, and there is a rule between them: the ledger adds up to the same sum as the orders. In
// a SQL database you would put `BEGIN` and `COMMIT` around both writes, and think no more of it.
// What keeps two Iceberg tables in step?
//
// With the catalog that we have used so far, nothing does. It is like booking a flight and a hotel
// on two websites. Each booking is made whole or not at all. But if the hotel turns you down, you
// still have a flight, and it is up to you to cancel it or to find a room. This lesson tries both,
// and watches what other people see meanwhile.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

// [#two-pointers]
// == Two tables, and a rule between them
//
// `ordersFile` and `ledgerFile` write a month's file for each table, and commit nothing. `audit` is
// a reader with its own connection, which loads both tables and compares their sums.

var catalog = Scratch.catalog("Job");
var auditor = Scratch.catalog("Auditor");
var LEDGER = TableIdentifier.of("shop", "ledger");
Table orders = catalog.loadTable(Shop.createOrders(catalog));
Table ledger = catalog.createTable(LEDGER, new Schema(
    Types.NestedField.required(1, "month", Types.StringType.get()),
    Types.NestedField.required(2, "amount_cents", Types.LongType.get())));

long cents(Iterable<Record> rows) {
  return Rows.sum(Rows.read(rows), "amount_cents");
}

DataFile ordersFile(String month) {
  return Rows.write(orders, month, Shop.orders(month));
}

DataFile ledgerFile(String month) {
  return Rows.write(ledger, month,
      List.of(Rows.of(ledger.schema(), month, cents(Shop.orders(month)))));
}

void compare(String moment, long inOrders, long inLedger) {
  System.out.printf("%-22s orders %5d   ledger %5d   %s%n",
      moment, inOrders, inLedger, inOrders == inLedger ? "agree" : "DISAGREE");
}

void audit(String moment) {
  compare(moment, cents(Rows.read(auditor.loadTable(Shop.ORDERS))),
      cents(Rows.read(auditor.loadTable(LEDGER))));
}

Show.sql("SELECT table_name, metadata_location FROM iceberg_tables ORDER BY 1");

// Two tables are two rows in the catalog, each with its own pointer. Every commit that you have
// seen was an `UPDATE` of one such row. The database could change both in one step, but
// `JdbcCatalog` has no method that asks it to, and nor has the `Catalog` interface.

// [#good-day]
// == On a good day
//
// We load January, and nothing goes wrong. The auditor looks after each commit.

orders.newAppend().appendFile(ordersFile("2026-01")).commit();
audit("between the commits");
ledger.newAppend().appendFile(ledgerFile("2026-01")).commit();
audit("after both");

// Even now, the rule was broken for a while. Each table was whole and valid, and the two together
// told a story that is not true. The gap is usually short, which is why such a job can run for
// months before anyone sees it. A failure makes the gap last.

// [#second-fails]
// == The second write fails
//
// For February we take more care. We write both files first, stage each append in a transaction,
// and publish only when all is ready. Then the connection to the catalog breaks: the hook lets the
// first swap through, and throws before the second.
//
// [predict]
// ====
// Both transactions are open at once, on the same catalog connection. The second one fails. Where
// is February afterwards?
//
// * [ ] In neither table: the failure rolls both transactions back.
// * [x] In the orders, and not in the ledger.
// * [ ] In both: the catalog finishes the job when the connection is back.
//
// The two transactions know nothing of each other. When the first `commitTransaction()` returned,
// its change was durable, and nothing that happens later takes it back. Here the D of ACID works
// against you.
// ====

DataFile february = ordersFile("2026-02");
catalog.beforeSwap(2, n -> {
  if (n == 2) {
    Scratch.note("Job", "loses the connection before the ledger's swap");
    throw new IOException("the catalog cannot be reached");
  }
});

Show.outcome("the job", () -> {
  Transaction first = orders.newTransaction();
  Transaction second = ledger.newTransaction();
  first.newAppend().appendFile(february).commit();
  second.newAppend().appendFile(ledgerFile("2026-02")).commit();
  first.commitTransaction();
  second.commitTransaction();
});
audit("after the failure");

// This is a *partial write*. The job threw, so its caller may well believe that nothing happened,
// and run it again. That would put February's orders in twice. Neither table is damaged, and
// neither holds any sign that something is missing. Only a check of the rule, like our audit, finds
// it.
//
// Staging first was still worth doing. Most things that can go wrong, such as bad input or a full
// disk, now tend to go wrong before the first swap. It makes the gap short, and cannot close it.
//
// picture::race[title="The orders are committed, and the ledger never is"]

// [#compensate]
// == Cancel the flight
//
// A commit cannot be taken back, but you can make another that has the opposite effect. That is
// called *compensation*. The opposite of appending a file is deleting that file from the table.
// Before we get to it, though, a nightly export copies the orders to the tax adviser.
//
// [predict]
// ====
// After the compensation, is it as if February's load had never happened?
//
// * [ ] Yes: the snapshot is removed, and the table is as it was.
// * [ ] Yes for readers: they could not see February, as its job never finished.
// * [x] No: the rows are as they were, but February was there for all to see.
//
// A database's rollback discards changes that nobody else could see. Compensation follows a change
// that was public. It restores the rows, and cannot restore the isolation.
// ====

long exported = cents(Rows.read(auditor.loadTable(Shop.ORDERS)));
long exportedAt = orders.currentSnapshot().timestampMillis();

orders.newDelete().deleteFile(february).commit();

audit("after compensating");
compare("what was exported", exported, cents(Rows.read(ledger)));
compare("as of that time",
    cents(IcebergGenerics.read(orders).asOfTime(exportedAt).build()),
    cents(Rows.read(ledger)));

// The tables agree again. But the tax adviser has orders that we have since withdrawn, and nobody
// will tell her. A read as of that time finds them too, for as long as the snapshot is kept. That
// is also why the compensation leaves the file in storage.
//
// picture::history[table=shop.orders,title="Compensation adds a commit, and erases none"]

// [#rollback]
// == A first mistake: compensating with a rollback
//
// Why not note the snapshot beforehand, and roll back to it? It has the right name, and works for
// any kind of write. February's job tries again, and again gets no further than the orders. This
// time a rival loads March into both tables before we clean up.

long before = orders.currentSnapshot().snapshotId();
orders.newAppend().appendFile(february).commit();

var rival = Scratch.catalog("Rival");
DataFile march = ordersFile("2026-03");
rival.loadTable(Shop.ORDERS).newAppend().appendFile(march).commit();
rival.loadTable(LEDGER).newAppend().appendFile(ledgerFile("2026-03")).commit();

Show.outcome("the rollback", () -> orders.manageSnapshots().rollbackTo(before).commit());
audit("after the rollback");

// Now the _ledger_ is ahead. A rollback does not mean "undo my commit". It means "make that
// snapshot current", whatever has come since, and so it took out March as well. The rival did
// everything right and was told that it had succeeded. Looking first to see that nobody else has
// committed does not make it safe, as a rival can come between the look and the swap, and a
// rollback retries.
//
// picture::history[table=shop.orders,title="The rollback left the rival's March on a dead end"]
//
// You can spot this in the picture: someone else's snapshot is no longer an ancestor of `main`. Its
// file is still in storage, so we can append it again. Next time, compensate for exactly what you
// did, by naming your own files.

orders.newAppend().appendFile(march).commit();
audit("with March put back");

// [#unknown]
// == A second mistake: compensating for a write that worked
//
// So here is February's job with a proper `catch`. This time the ledger's commit goes through, and
// the reply is lost on its way back, as in lesson 11.
//
// [predict]
// ====
// The ledger's `commit()` throws, and the job compensates. What does the audit find?
//
// * [x] February is in the ledger, and not in the orders.
// * [ ] February is in neither table.
// * [ ] February is in both tables.
//
// The job was complete, and the compensation broke it. `CommitStateUnknownException` does not say
// that the commit failed.
// ====

catalog.afterSwap(2, n -> {
  if (n == 2) throw new CommitStateUnknownException(new IOException("no reply"));
});

orders.newAppend().appendFile(february).commit();
try {
  ledger.newAppend().appendFile(ledgerFile("2026-02")).commit();
} catch (RuntimeException e) {
  System.out.println("compensating after " + e.getClass().getSimpleName());
  orders.newDelete().deleteFile(february).commit();
}
audit("after compensating");

// Compensate only when you know that the second write failed. And there are two cases that no
// `catch` can handle. The compensation is a commit, so the outage that stopped the ledger can stop
// it too. And a process that is killed between the commits, as in lesson 10, runs no `catch` at
// all.

// [#roll-forward]
// == Find a room instead
//
// All of those cases need someone to come along later, who knows nothing of what the job had in
// memory. That is easy if one table is the *source of truth* and the other can be worked out from
// it. Then you never undo. You *roll forward*: bring the second table up to the first.
//
// `rebuildLedger` reads one snapshot of the orders, and replaces the ledger's lines in one
// overwrite. With `set`, it also notes in the new snapshot's summary which snapshot of the orders
// it read. We will need that in a moment. We run it on the mess that the last step left, load
// February's orders for good, and then run it twice more.

void rebuildLedger() {
  ledger.refresh();
  long replaced = ledger.currentSnapshot().snapshotId();
  orders.refresh();
  var takings = new TreeMap<String, Long>();
  Rows.read(orders).forEach(row -> takings.merge(
      row.getField("ordered_at").toString().substring(0, 7),
      (Long) row.getField("amount_cents"), Long::sum));
  var lines = new ArrayList<Record>();
  takings.forEach((month, sum) -> lines.add(Rows.of(ledger.schema(), month, sum)));
  ledger.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue()).
      addFile(Rows.write(ledger, "rebuilt", lines)).
      set("orders-snapshot", "" + orders.currentSnapshot().snapshotId()).
      validateFromSnapshot(replaced).validateNoConflictingData().
      commit();
}

rebuildLedger();
audit("rebuilt");

orders.newAppend().appendFile(february).commit();
for (String moment : List.of("February, rebuilt", "and rebuilt again")) {
  rebuildLedger();
  audit(moment);
}
Show.rows(ledger);

// It does not ask what went wrong, and running it once too often does no harm: it is idempotent. So
// after a failure, a crash or an unknown outcome, the answer is always the same: run it again. On a
// large table you would rebuild only the months that have changed.
//
// The validation is lesson 9's. Without it, a slow rebuild could put its older totals over those of
// a newer one. That is why it notes the ledger's snapshot _before_ it reads the orders.

// [#two-reads]
// == Readers have two moments, too
//
// Suppose that the writer's gap could be closed. Would the audit then always agree? Here the
// auditor loads the orders, the whole of April's job runs, and then the auditor loads the ledger.
// Neither load happens while the job is half done.

Table loadedFirst = auditor.loadTable(Shop.ORDERS);
orders.newAppend().appendFile(ordersFile("2026-04")).commit();
rebuildLedger();
Table loadedSecond = auditor.loadTable(LEDGER);

compare("one load, then another",
    cents(Rows.read(loadedFirst)), cents(Rows.read(loadedSecond)));

// The tables agreed at both moments, and still the auditor finds that they do not. A snapshot is a
// snapshot of one table. Any query that joins two reads two pointers, one after the other. Reading
// both as of the same time would not be enough, as that time can fall into the writer's gap.
//
// picture::race[title="A whole job fits between the auditor's two loads"]

// [#one-pointer]
// == Let one pointer decide
//
// One trick mends both gaps, and it is Iceberg's own: write everything first, and let a single
// pointer say what counts. The ledger is written last, and names the snapshot of the orders that it
// belongs to. So a careful reader loads the ledger first, and reads the orders _at that snapshot_.
// We try it while May's job is stuck halfway, and again when it has finished.

void carefulAudit(String moment) {
  Table lines = auditor.loadTable(LEDGER);
  long id = Long.parseLong(lines.currentSnapshot().summary().get("orders-snapshot"));
  var matching = IcebergGenerics.read(auditor.loadTable(Shop.ORDERS)).useSnapshot(id);
  compare(moment, cents(matching.build()), cents(Rows.read(lines)));
}

orders.newAppend().appendFile(ordersFile("2026-05")).commit();
audit("halfway, plain");
carefulAudit("halfway, careful");

rebuildLedger();
carefulAudit("finished, careful");

// Halfway, the careful reader gets both tables as they were before May. Afterwards it gets both
// with May. For this reader, the ledger's swap commits the whole job. But that is an agreement
// between your programs, of which Iceberg knows nothing: the plain audit still sees the gap.

// [#limits]
// == Where the guarantee ends
//
// * With this catalog, atomicity and isolation end at the edge of a table. So they do between a
// table and anything else, such as a message queue or an email.
// * No rule between tables is checked. An order can name a kiosk that `shop.stores` does not have.
// Choose the order of your writes so that the gap does least harm: the kiosk first, then its
// orders.
// * Deleting your file compensates for an append only while that file is in the table. If another
// job has rewritten it, the rows stay. `validateFilesExist()` on the delete makes that an error.
// * Rolling forward needs a source of truth, and something that runs the job again.
// * The careful reader needs the snapshot that the ledger names, so that one must not be expired.
// * If two things must always change together, the surest way is to keep them in one table, or to
// compute the one from the other when you read.

// == Summary
//
// You can now say what a failure between two commits leaves behind, compensate without harming
// others, tell when not to, and design a job that can simply be run again. Closing the writer's gap
// for everyone takes a catalog that swaps several pointers at once. The next lesson meets a kind of
// catalog that can, and lesson 15 puts it to that use.
//
// [reflect]
// ====
// A design document says: "The job writes both tables, and if the second write fails it undoes the
// first, so the update is atomic." What would you write in the margin?
//
// That it is not atomic, though it usually ends well. Readers can see the first write before the
// second or the undo, and may act on it. The undo does not run if the process dies, can fail
// itself, does harm if the second write did go through, and erases other people's commits if it is
// a rollback. The document should say who finds and finishes a half-done job, and whether readers
// can live with the gap. If they cannot, they need one pointer to follow.
// ====
//
// In Iceberg's own words: the https://iceberg.apache.org/spec/#goals[goals] of the spec, which
// speak of one table, https://iceberg.apache.org/spec/#metastore-tables[commits through a catalog], and
// https://iceberg.apache.org/docs/latest/api/#transactions[transactions] in the guide to the Java
// API.
