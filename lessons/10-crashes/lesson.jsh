// = When the writer dies
// :part: What ACID means here
// :summary: Kill a real writer after each step of a commit, see what survives, and tidy up safely.
//
// Every writer that has failed so far failed politely: it got an exception, and lived to handle it.
// In production a job runs out of memory, or its machine is taken away, and it stops between one
// instruction and the next. A commit writes four files and changes a row. What is the table like if
// the writer dies half way, and what must you do before anyone can use it again?
//
// A database server changes its files in place, so it keeps a log, and after a crash it works
// through that log to finish or undo what was under way. Iceberg has no server that could do that.
// Think again of the kiosk that writes its new price board in the back room. If the person with the
// chalk walks out, the customers never know. But the back room fills up with half-written boards,
// and whoever clears it had better not throw out the one that a colleague is still working on.

import org.apache.iceberg.*;
import org.apache.iceberg.io.*;
import workbook.kit.*;

// [#the-job]
// == A job that we can kill
//
// An exception would not be a fair test, as `catch` and `finally` blocks would get to tidy up. So
// the writer runs in a JVM of its own, and we give the kit its code as text. It is an ordinary
// append of February, with hooks that call `pause` after each file and after the swap. There the
// writer reports where it is, and stands still until we call `next()`.

var catalog = Scratch.catalog("Reader");
Shop.createOrders(Scratch.catalog("Set-up"), "2026-01");

String job = """
    var catalog = Scratch.catalog("Writer " + args[0]);
    catalog.afterWrite(file -> pause("wrote " + Show.name(file)));
    catalog.afterSwap(1, n -> pause("swapped the pointer"));

    Table orders = catalog.loadTable(Shop.ORDERS);
    DataFile file = Rows.write(orders, "2026-02-try" + args[0], Shop.orders("2026-02"));
    orders.newAppend().appendFile(file).commit();
    pause("commit() returned");
    """;

List<WriterProcess> writers = new ArrayList<>();
for (int n = 1; n <= 5; n++) {
  writers.add(WriterProcess.start(job, String.valueOf(n)));
}

// Five JVMs are starting, and each waits for its turn. Writer 1 will get through one step, writer 2
// through two, and so on. Then comes `destroyForcibly()`, which on Linux and macOS is `kill -9`:
// the process cannot catch it, and runs no further code. After each death, `look` loads the table
// as a reader would, and counts what is in its folder too.

void crash(int n) throws Exception {
  WriterProcess writer = writers.get(n - 1);
  for (int step = 1; step <= n; step++) {
    System.out.println("writer " + n + " " + writer.next());
  }
  writer.process().destroyForcibly().waitFor();
  Scratch.note("Writer " + n, "is killed");
}

List<FileInfo> folder(Table table) {
  List<FileInfo> files = new ArrayList<>();
  var storage = (SupportsPrefixOperations) table.io();
  storage.listPrefix(table.location() + "/").forEach(files::add);
  return files;
}

void look() {
  Table table = catalog.loadTable(Shop.ORDERS);
  System.out.printf("=> orders: %d, snapshots: %d, files in the folder: %d%n",
      Rows.read(table).size(), table.history().size(), folder(table).size());
}

look();

// That is January alone: the table as it is before anything goes wrong.

// [#before-the-swap]
// == Four deaths before the swap
//
// [predict]
// ====
// The writers die after the data file, the manifest, the manifest list and the metadata file. The
// fourth has written all that the commit needs. What does a reader find after that one?
//
// * [ ] January and February, since the new metadata file is complete.
// * [ ] An error, until somebody finishes or undoes the commit.
// * [x] January alone, as after the other three.
//
// A reader starts at the pointer, and none of the four moved it. Nothing looks for unfinished
// commits, so a commit that lacks only its swap counts for as little as one that never began.
// ====

for (int n = 1; n <= 4; n++) {
  crash(n);
  look();
}

// The folder grows with each death, and the table does not. There was nothing to undo, since no
// writer changed a file that the table uses. For the same reason it would not matter if one had
// died in the *middle* of a file: nothing leads a reader to the stump.
//
// Notice too that each writer started from the beginning, and did not wait for the one before. The
// dead left no lock behind, because with this catalog they never held one.

// [#after-the-swap]
// == A death just after the swap
//
// [predict]
// ====
// Writer 5 dies when it has swapped the pointer, still inside `commit()`. The call never returns,
// and whatever started the job sees it fail. Is February in the table?
//
// * [x] Yes, all of it.
// * [ ] No, since a commit counts only when `commit()` returns.
// * [ ] For now, but the catalog takes it back when it notices the broken connection.
//
// The swap *is* the commit. All the files were complete before it, and the catalog's database has
// made it final. What remains of `commit()` is housekeeping that the table does not depend on.
// ====

crash(5);
look();

// So there are just two outcomes, the old table and the new one, and the swap is the line between
// them. That is atomicity and durability in the face of a crash, with no recovery step at all.
//
// But compare writers 4 and 5 from the outside. Both were killed, and neither reported success. One
// of them loaded February and the other did not. *A failed job does not mean a failed commit*, and
// the next lesson is about what to do with that.
//
// picture::race[from=before-the-swap,title="Five writers die, and only the last had swapped"]

// [#carry-on]
// == The next writer carries on
//
// Nobody has repaired anything. The next job corrects January, whose last order was rung up by
// accident, and replaces that month's file.

Table orders = Scratch.catalog("Next job").loadTable(Shop.ORDERS);

orders.newOverwrite().
    deleteFile(Rows.files(orders).get(0)).
    addFile(Rows.write(orders, "2026-01-mended", Shop.orders("2026-01", 3))).
    commit();
look();

// It never noticed the wreckage. Here is what the pointer leads to now: of five files with
// February's orders, only the last writer's.
//
// picture::tree[table=shop.orders,title="The table refers to nothing that writers 1 to 4 wrote"]

// [#not-current]
// == A first mistake: "not in the table" is not "unused"
//
// What the first four writers left are orphan files, like Bob's metadata file in lesson 7. They do
// no harm to readers, but you pay to store them, and a job that dies every night can leave a lot.
// Expiring snapshots will never remove them, as they were never in a snapshot.
//
// The obvious way to find them is to list the data files in the folder, and take away those that a
// scan of the table reads. We only print the result.

var scanned = Rows.files(orders).stream().map(DataFile::location).toList();

for (FileInfo file : folder(orders)) {
  if (file.location().endsWith(".parquet") && !scanned.contains(file.location())) {
    System.out.println(Show.name(file.location()));
  }
}

// The first of these is no orphan. It is January before the correction, and two earlier snapshots
// still need it. Delete it, and today's queries go on working, so all seems well. The
// damage shows on the day that someone travels back in time, or rolls back.

// [#orphans]
// == Finding the real orphans
//
// A file is *reachable* if some chain of references leads to it from the pointer. An orphan is a
// file in the folder that is not reachable. So we make the walk of lesson 2, for *every* snapshot
// that the table keeps. A metadata file also lists the ones before it, and `ReachableFileUtil`
// collects those.

Set<String> reachable(Table table) throws IOException {
  Set<String> found = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, true));
  for (Snapshot snapshot : table.snapshots()) {
    found.add(snapshot.manifestListLocation());
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      found.add(manifest.path());
      try (var files = ManifestFiles.read(manifest, table.io(), table.specs())) {
        files.forEach(file -> found.add(file.location()));
      }
    }
  }
  return found;
}

List<FileInfo> orphans() throws IOException {
  Table table = catalog.loadTable(Shop.ORDERS);
  Set<String> used = reachable(table);
  return folder(table).stream().filter(file -> !used.contains(file.location())).toList();
}

for (FileInfo file : orphans()) {
  System.out.println(Show.name(file.location()));
}

// These are exactly the files that writers 1 to 4 reported, and January's old file is not among
// them. The last is a whole, valid metadata file, with the same number as the one that writer 5
// committed. Never "recover" a table by picking a metadata file from its folder: you may pick a
// version that was never committed.

// [#tidy-up]
// == Removing them, beside a writer that is alive
//
// One danger is left. A writer that is still at work has files that nothing refers to yet, just
// like a dead one. Nothing in the folder or the catalog tells the two apart, so all that we can go
// by is age: remove only what is older than any job could run. Spark's `remove_orphan_files`
// procedure spares the last three days unless you tell it otherwise.
//
// We cannot wait that long, so let this moment stand for three days ago. After it, a job writes
// March's file, and our clean-up runs before that job commits.

void removeOrphans(long olderThanMillis) throws IOException {
  int removed = 0;
  for (FileInfo file : orphans()) {
    if (file.createdAtMillis() < olderThanMillis) {
      orders.io().deleteFile(file.location());
      removed++;
    } else {
      System.out.println("too young: " + Show.name(file.location()));
    }
  }
  System.out.println("files removed: " + removed);
}

long threeDaysAgo = System.currentTimeMillis();
DataFile march = Rows.write(orders, "2026-03", Shop.orders("2026-03"));

removeOrphans(threeDaysAgo);
orders.newAppend().appendFile(march).commit();
look();

// The wreckage is gone, March's file was spared, and its commit went through. The clean-up itself
// was no commit. It went straight to the storage, so there is no snapshot of it to roll back.

// [#too-eager]
// == A second mistake: removing every orphan at once
//
// Three days of rubbish seems a waste, so someone takes the age limit off. This time the clean-up
// meets the job that loads April.
//
// [predict]
// ====
// April's data file is deleted after it was written, and before it is committed. What happens?
//
// * [ ] The commit fails, as its file is missing, and the table stays as it was.
// * [x] The commit succeeds, and then reading the table fails.
// * [ ] The commit succeeds, and readers get the table without April.
//
// An append takes the `DataFile` at its word, and does not look in the storage. A reader does look,
// and fails rather than give an answer that lacks some rows.
// ====

DataFile april = Rows.write(orders, "2026-04", Shop.orders("2026-04"));
removeOrphans(Long.MAX_VALUE);

Show.outcome("commit", () -> orders.newAppend().appendFile(april).commit());
Show.outcome("read", () -> look());

// Five kills did the table no harm, and one eager clean-up has broken it. Neither the writer nor
// the clean-up saw an error. The sign is a `NotFoundException` for a file that a recent snapshot
// added.

// [#mended]
// == Mending the damage
//
// Iceberg cannot bring the file back. If the storage keeps no deleted versions, take the file out
// of the table, which needs only the metadata, and load its rows again from their source.

orders.newDelete().deleteFile(april.location()).commit();
Rows.append(orders, "2026-04-again", Shop.orders("2026-04"));
look();

// The table reads again. The one snapshot that names the lost file never will.

// [#limits]
// == Where the guarantee ends
//
// * It covers one commit. A job that dies between two commits leaves the first in place, and
// nothing finishes the job for you.
// * We killed a process, and the machine lived on. To survive a power cut, the storage must have
// made each file safe before the swap. An object store has done so when it confirms an upload. The
// kit's local files are not forced to disk, so they make no such promise.
// * Some catalogs do take a lock around the swap. The Hive Metastore of lab 27 can, and then a dead
// writer may hold up the others until its lock times out.
// * Nothing removes orphans by itself, and an age limit is a bet that no job runs for longer.
// * Our `reachable` knows only the kinds of file that you have met. A table can have others, such
// as the delete files of lesson 19. It also assumes that the folder belongs to this table alone,
// and that the listing spells each location as the metadata does. On a real table, use a maintained
// tool, and read its list before you let it delete. Lesson 23 returns to this.

// == Summary
//
// You can now say what a crash leaves at each step of a commit: the old table and some orphans
// before the swap, and the new table after it. There is nothing to recover. You can find orphans by
// walking every snapshot, and you know why only old ones may go. What you cannot yet do is run the
// dead job again without the risk of loading its rows twice. That is next.
//
// [reflect]
// ====
// A colleague wants the nightly job to begin by deleting all unreachable files, "because it is the
// only job that writes, and last night's run is over". What would you ask before you agree?
//
// Whether that is really always so. Last night's run may hang and still commit, the scheduler may
// start a second copy, and someone may be loading a correction by hand. Any of them has files that
// look just like orphans, and its commit will succeed without them. The gain is a few days of
// storage and the risk is lost data, so keep an age limit. Also ask whether "unreachable" means
// from every snapshot, or only from the current one.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#metastore-tables[the steps of a commit]
// in the spec, and https://iceberg.apache.org/docs/latest/reliability/[reliability] and
// https://iceberg.apache.org/docs/latest/maintenance/#delete-orphan-files[deleting orphan files] in
// the docs.
