// = Readers never see half a change
// :part: What ACID means here
// :summary: Hundreds of reads during an overwrite see the old table or the new one, never a mix.
//
// So far you have had each table to yourself. A real one is read all day, by dashboards and reports
// that do not know when your jobs run. Today's job corrects the first quarter: the tills forgot the
// deposit of 10 cents on each order, so every row in three monthly files must change. That takes a
// while. What does a dashboard show if it looks in the middle?
//
// Databases answer with four promises, known as *ACID*: a change is atomic, consistent, isolated
// and durable. This part of the workbook tests what they mean for Iceberg, and begins with two.
// *Atomic* means that a change happens whole or not at all. *Isolated* means that work in progress
// is hidden from everyone else.
//
// Picture a kiosk that changes its prices. It can wipe the blackboard and rewrite it line by line,
// while the queue reads a mix of old and new. Or it can write a second board in the back room, and
// swap the two. We will try both.

import java.nio.file.Files;
import java.util.concurrent.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

// [#two-answers]
// == Two right answers
//
// `month` gives a month's orders, with a deposit added to each. So we can work out beforehand what
// the quarter's total is before the job and after it.

var months = List.of("2026-01", "2026-02", "2026-03");

List<Record> month(String month, long deposit) {
  return Shop.orders(month).stream().
      map(row -> row.copy("amount_cents", (Long) row.getField("amount_cents") + deposit)).
      toList();
}

long cents(Iterable<Record> rows) {
  return Rows.sum(rows, "amount_cents");
}

long oldTotal = months.stream().mapToLong(m -> cents(month(m, 0))).sum();
long newTotal = months.stream().mapToLong(m -> cents(month(m, 10))).sum();
System.out.println("old: " + oldTotal + " cents\nnew: " + newTotal + " cents");

// A reader may get either of these. Any other total is a *torn read*: it comes from part of a
// change, and describes a quarter that never was.
//
// To catch one, we will not start some threads and hope for luck. We hold the writer still at each
// moment that matters, and let readers loose. `look` runs 40 reads on four threads, waits for all
// of them, and returns one line for each total that they got. Only then can the writer go on.

var threads = Executors.newFixedThreadPool(4);

List<List<Object>> look(String moment, Callable<Long> read) throws Exception {
  var counts = new TreeMap<Long, Integer>();
  for (Future<Long> answer : threads.invokeAll(Collections.nCopies(40, read))) {
    counts.merge(answer.get(), 1, Integer::sum);
  }
  var lines = new ArrayList<List<Object>>();
  counts.forEach((total, reads) -> lines.add(List.of(moment, reads, total,
      total == oldTotal ? "old" : total == newTotal ? "new" : "TORN")));
  return lines;
}

var headers = List.of("moment", "reads", "total_cents", "state");

// [#plain-folder]
// == First, a plain folder
//
// Without Iceberg, the table is a folder with a file for each month, here with one amount on each
// line. A reader lists the folder and adds up what it finds. Our writer is as careful as it can be:
// it writes each new file elsewhere, and moves it into place in one atomic step.

Path folder = Files.createDirectory(Scratch.folder().resolve("plain"));

void replaceFile(String month, long deposit) throws IOException {
  var lines = month(month, deposit).stream().map(r -> "" + r.getField("amount_cents"));
  Path draft = Files.write(Scratch.folder().resolve("draft"), lines.toList());
  Files.move(draft, folder.resolve(month + ".csv"), StandardCopyOption.ATOMIC_MOVE);
}

long readFolder() throws IOException {
  long total = 0;
  try (var files = Files.newDirectoryStream(folder)) {
    for (Path file : files) {
      total += Files.readAllLines(file).stream().mapToLong(Long::parseLong).sum();
    }
  }
  return total;
}

for (String month : months) {
  replaceFile(month, 0);
}

var inFolder = look("before the job", () -> readFolder());
for (String month : months) {
  replaceFile(month, 10);
  inFolder.addAll(look("wrote " + month, () -> readFolder()));
}
Show.grid(headers, inFolder);

// Half of these reads are torn, although every file that they opened was whole. The change spans
// three files, and the folder has no way to say that they belong together. Worse, the wrong totals
// look plausible, and no reader got an error. Had the job died after January, the folder would have
// stayed that way.

// [#overwrite]
// == The same job on an Iceberg table
//
// The writer and the readers each get their own connection to the catalog. Every single read loads
// the table anew, so it gets the latest that there is, and no cache can flatter the result.

var writersCatalog = Scratch.catalog("Writer");
var readersCatalog = Scratch.catalog("Reader");
Table orders = writersCatalog.loadTable(
    Shop.createOrders(writersCatalog, "2026-01", "2026-02", "2026-03"));

long readTable() {
  return cents(Rows.read(readersCatalog.loadTable(Shop.ORDERS)));
}

// The job is one overwrite, which removes all the old files and adds three new ones. We look after
// each file, as before. We also want to look *inside* `commit()`, and for that the kit's catalog
// has *hooks*: code of ours that it runs at an exact point. `beforeSwap` runs when the manifests,
// the manifest list and the metadata file are all written, and the pointer has not yet moved.
// `afterSwap` runs when it has, before `commit()` returns. The `1` means "for the next commit
// only".
//
// [predict]
// ====
// At which moment do the readers first get something other than the old total?
//
// * [ ] When January's new file is in the table's folder.
// * [ ] Just before the swap, when the new metadata file is complete.
// * [x] Just after the swap.
// * [ ] Not during the job: they have to wait until `commit()` returns.
//
// A reader never lists the folder. It starts at the catalog's pointer, and opens only the files
// that it is led to. Until the swap, nothing leads to the new ones. After it, nothing else is
// needed.
// ====

var inTable = look("before the job", () -> readTable());
writersCatalog.beforeSwap(1, n ->
    inTable.addAll(look("before the swap", () -> readTable())));
writersCatalog.afterSwap(1, n ->
    inTable.addAll(look("after the swap", () -> readTable())));

OverwriteFiles job = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
for (String month : months) {
  job.addFile(Rows.write(orders, month + "-deposit", month(month, 10)));
  inTable.addAll(look("wrote " + month, () -> readTable()));
}
job.commit();

Show.grid(headers, inTable);
System.out.println(
    "\n" + inTable.stream().mapToInt(line -> (int) line.get(1)).sum() + " reads");

// Not one read is torn. The total goes from old to new in one step, and there is no moment between
// the last two lines at which we could have looked: the swap is one `UPDATE` of one row, and the
// catalog's database shows it whole or not at all.
//
// Notice also that the reads finished while the writer stood still in the middle of its commit. It
// held no lock that they had to wait for.

// [#both-boards]
// == Both boards are still there
//
// Compare what is in the table's data folder with what is in the table.

var live = Rows.files(orders).stream().map(DataFile::location).toList();
Show.grid(List.of("in the folder", "in the current snapshot"),
    new NioFileIO().listPrefix(orders.location() + "/data").stream().
        map(file -> file.location()).sorted().
        map(file -> List.of(Show.name(file), live.contains(file) ? "yes" : "no")).
        toList());

// The folder has every order twice. So a tool that is pointed at the Parquet files, and not at the
// catalog, is worse off than with a plain folder. The guarantee is for those who follow the
// pointer.
//
// picture::tree[table=shop.orders,title="The pointer leads to the new files and to no others"]

// [#slow-reader]
// == A reader that is caught in the middle
//
// Each of those reads began and ended while the writer stood still. Now for the harder case: a slow
// report that is under way when a commit lands. It has read just one row when the writer takes the
// deposit off again, and so replaces all three files. A scan opens its files one at a time, so two
// of them are still unopened. (`Scratch.note` only adds a remark to the picture below.)
//
// [predict]
// ====
// The report began on the table with the deposit. What total does it end with?
//
// * [x] The total with the deposit, as if nothing had happened.
// * [ ] A mix: one month with the deposit, and two without.
// * [ ] None: it fails, as its files are no longer in the table.
//
// The report chose its snapshot when it began, and a snapshot's list of files never changes. The
// overwrite left those files out of the *next* snapshot. As in lesson 4, they are still on disk.
// ====

void setDeposit(long deposit) {
  var change = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
  months.forEach(m -> change.addFile(Rows.write(orders, m, month(m, deposit))));
  change.commit();
}

var slowRows = new ArrayList<Record>();
try (var scan = IcebergGenerics.read(readersCatalog.loadTable(Shop.ORDERS)).build()) {
  var rows = scan.iterator();
  slowRows.add(rows.next());
  Scratch.note("Reader", "reads the first row");
  setDeposit(0);
  rows.forEachRemaining(slowRows::add);
  Scratch.note("Reader", "reads the rest, from the same snapshot");
}
System.out.println("the slow report: " + cents(slowRows) + " cents");
System.out.println("a new read:      " + readTable() + " cents");

// The report is right for the moment at which it began. It did not hold up the writer, which never
// knew of it. This is the reader's side of *snapshot isolation*: a read sees one committed snapshot
// from its first row to its last.
//
// In the picture, `v4` is short for the metadata file whose name starts with `00004`.
//
// picture::race[title="A commit lands in the middle of a read, and the read does not notice"]

// [#two-commits]
// == A first mistake: one change in two commits
//
// The deposit is to go back on. This time the job is written as many people would write it in SQL:
// clear the table, and then load it.
//
// [predict]
// ====
// Both commits are atomic. What does a reader get between them?
//
// * [ ] The old total, since the job is not finished.
// * [x] A total of zero.
// * [ ] An exception, since the table has no files.
//
// Iceberg does not know what a job is. The delete is a complete commit, and an empty table is a
// valid one.
// ====

orders.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
var inTwoSteps = look("after the delete", () -> readTable());

AppendFiles load = orders.newAppend();
months.forEach(m -> load.appendFile(Rows.write(orders, m, month(m, 10))));
load.commit();
inTwoSteps.addAll(look("after the append", () -> readTable()));

Show.grid(headers, inTwoSteps);

// The torn read is back. *The unit of atomicity is the commit*, and a commit for each month would
// tear just as the folder did. The symptom is a dashboard that is sometimes empty or low, and right
// when you check. The evidence stays in the table: a `delete` snapshot with an `append` after it.
//
// The mend is the job that we began with: write all the files, then make one overwrite. For changes
// that do not fit in one operation, lesson 12 puts several into one swap.

// [#two-reads]
// == A second mistake: one report in two reads
//
// Readers can make the same mistake. This report has a line for each kiosk and a grand total, and
// gets each figure from a query of its own. After the first line, the writer changes the deposit.
// We run the report twice: first each query takes the latest snapshot, and then all of them take
// one that we chose beforehand.

long kiosk(IcebergGenerics.ScanBuilder scan, int id) {
  return cents(Rows.read(scan.where(Expressions.equal("store_id", id)).build()));
}

List<Long> report(Callable<IcebergGenerics.ScanBuilder> query, long deposit)
    throws Exception {
  long lines = kiosk(query.call(), 1);
  setDeposit(deposit);
  lines += kiosk(query.call(), 2) + kiosk(query.call(), 3);
  return List.of(lines, cents(Rows.read(query.call().build())));
}

IcebergGenerics.ScanBuilder newQuery() {
  return IcebergGenerics.read(readersCatalog.loadTable(Shop.ORDERS));
}

var loose = report(() -> newQuery(), 0);

long chosen = readersCatalog.loadTable(Shop.ORDERS).currentSnapshot().snapshotId();
var pinned = report(() -> newQuery().useSnapshot(chosen), 10);

Show.grid(List.of("each query reads", "sum of the lines", "grand total"), List.of(
    List.of("the latest snapshot", loose.get(0), loose.get(1)),
    List.of("one chosen snapshot", pinned.get(0), pinned.get(1))));

threads.shutdown();

// In the first report, the lines do not add up to the total. Each query saw a whole snapshot, but
// not the same one. If a report disagrees with itself and is fine when you run it again, suspect
// this.
//
// The second report met a commit at the same point, and agrees with itself. It chose a snapshot
// once, and gave its id to every query. That works across threads, programs and machines. Within
// one program it is also enough to load the table once, as a `Table` object stays with the metadata
// that it loaded until someone calls `refresh()` or commits through it.

// [#limits]
// == Where the guarantee ends
//
// * It covers one commit and one scan. You saw what happens with two of either.
// * It covers one table. A query that joins two tables reads two pointers, at two moments. Lesson
// 13 shows what can come of that.
// * Whole does not mean latest. A reader may be given a snapshot that has since been replaced, and
// engines that cache tables make that more likely.
// * Nothing records that a reader is at work. If its snapshot is expired and the files are deleted,
// it fails with a missing file. Keep snapshots for longer than your slowest query runs.
// * It rests on files that never change. Iceberg cannot protect you from a program that replaces or
// deletes a data file behind its back.
// * Whole does not mean right. The bad write of lesson 4 was perfectly atomic.

// == Summary
//
// You can now explain why a folder of files tears and a table does not, name the exact moment at
// which a change becomes visible, and keep both a job and a report in one piece. Readers are the
// easy case, since they change nothing. In the next lesson, two writers want the pointer at once.
//
// [reflect]
// ====
// A colleague wants to mend the plain folder without Iceberg: the job writes a file `_DONE` when it
// has finished, and removes it before it starts again. Readers check for it first. Is that as good?
//
// No. A reader can find `_DONE`, read January, and then have the job replace February under it: the
// check says nothing about the rest of the read. Readers also have no answer at all while the job
// runs, or after it has crashed. To mend both, the job must leave the old files alone, write new
// ones beside them, and switch one pointer to a list of them. That is a snapshot.
// ====
//
// In Iceberg's own words: the https://iceberg.apache.org/spec/#goals[goals] and
// https://iceberg.apache.org/spec/#optimistic-concurrency[how readers are isolated] in the spec,
// and https://iceberg.apache.org/docs/latest/reliability/[reliability] in the docs.
