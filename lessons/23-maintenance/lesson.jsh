// = Tidying up while the shop is open
// :part: Tables that grow and change
// :summary: Merge small files beside a live writer, expire snapshots, and delete only what is safe.
//
// Nearly all that you have come to rely on follows from one rule: a commit adds files, and changes
// none. Now the bill arrives. A till that commits once a minute makes half a million data files a
// year, and as many snapshots. Queries slow down, storage fills up, and there is no server to tidy
// up at night. That is a job for you to schedule. How can it run while the tills go on writing?
//
// The Station kiosk still keeps its paper receipts on a spike. To add up a month you leaf through
// them all, so now and then somebody copies them into a book. That is harmless, as long as the copy
// takes account of any refund that is made meanwhile. It frees no shelf, either. For that you have
// to shred the receipts, and shredding cannot be undone. Iceberg's chores are of the same two
// kinds. We do the copying first, and then the shredding.

import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.*;
import workbook.kit.*;

// [#clutter]
// == A morning's clutter
//
// The till commits each order as it is rung up. It cancels one with an equality delete, as in
// lesson 19. After the second order an auditor calls, and gets a tag.

Table till = Scratch.catalog("Till").loadTable(Shop.createOrders(Scratch.catalog("")));

DataFile receipt(long order) {
  Record row = Shop.order(order, 1, "2026-01-05T08:30", "espresso", 250);
  return Rows.write(till, "order-" + order, List.of(row));
}

void sell(long order) { till.newAppend().appendFile(receipt(order)).commit(); }

void cancel(long order) throws IOException {
  Schema key = till.schema().select("order_id");
  String location = till.locationProvider().newDataLocation("cancel-" + order + ".parquet");
  var out = EncryptedFiles.plainAsEncryptedOutput(till.io().newOutputFile(location));
  var writer = new GenericFileWriterFactory.Builder(till).
      equalityFieldIds(new int[] {key.findField("order_id").fieldId()}).
      equalityDeleteRowSchema(key).
      build().newEqualityDeleteWriter(out, till.spec(), null);
  try (writer) {
    writer.write(Rows.of(key, order));
  }
  till.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
}

for (long order = 101; order <= 106; order++) {
  sell(order);
  if (order == 102) {
    till.manageSnapshots().createTag("audited", till.currentSnapshot().snapshotId()).commit();
  }
}
cancel(102);

// Clutter has two costs, and `look` shows both: what the current snapshot is made of, which a query
// pays for in time, and what lies in the folder, which you pay for in storage. A report starts now,
// too. It is a slow one, and we will come back to it.

var readers = Scratch.catalog("");  // no name, so it stays out of the pictures
Table slowReport = readers.loadTable(Shop.ORDERS);

List<FileInfo> folder(String ending) {
  List<FileInfo> files = new ArrayList<>();
  ((SupportsPrefixOperations) till.io()).listPrefix(till.location() + "/").forEach(files::add);
  return files.stream().filter(file -> file.location().endsWith(ending)).toList();
}

void look() {
  Table table = readers.loadTable(Shop.ORDERS);
  Snapshot now = table.currentSnapshot();
  System.out.println("orders:  " + Rows.read(table).stream().map(row -> row.get(0)).toList());
  System.out.printf("current: manifests %d, data files %s, delete files %s%n",
      now.allManifests(table.io()).size(),
      now.summary().get("total-data-files"), now.summary().get("total-delete-files"));
  System.out.printf("folder:  parquet %d, avro %d, json %d%n",
      folder(".parquet").size(), folder(".avro").size(), folder(".json").size());
}

look();

// To read five orders, a query opens seven manifests and seven Parquet files. On an object store
// each of those is at least one request over the network, however few rows it brings.

// [#compact]
// == Compaction, beside a live writer
//
// *Compaction* copies the rows of many small files into few large ones. The core library has no
// call that does it all, since moving rows is an engine's work. It has the commit: `newRewrite()`
// exchanges some files for others, on your word that the table's rows stay the same.
//
// We read through a scan, so the cancelled order is left out of the copy. And as we replace *every*
// data file, the delete files have nothing left to apply to, and can go as well.

var janitorsCatalog = Scratch.catalog("Janitor");
Table janitor = janitorsCatalog.loadTable(Shop.ORDERS);

RewriteFiles compaction(String name) throws IOException {
  janitor.refresh();  // from here on, the files and the rows come from one snapshot
  RewriteFiles rewrite = janitor.newRewrite().
      validateFromSnapshot(janitor.currentSnapshot().snapshotId());
  try (var tasks = janitor.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      rewrite.deleteFile(task.file());
      task.deletes().forEach(rewrite::deleteFile);
    }
  }
  return rewrite.addFile(Rows.write(janitor, name, Rows.read(janitor)));
}

// [predict]
// ====
// The janitor has made the copy. Just before its swap, the till sells order 107. What happens?
//
// * [ ] The compaction fails, since the table is no longer the one that it read.
// * [ ] The compaction succeeds, and order 107 is lost, since it is not in the copy.
// * [x] Both succeed, and order 107 stays in a small file of its own.
//
// The rewrite does not say "this is the table now". It says "these files for that one". It loses
// the swap, is retried as in lesson 8, and finds its files still there. The till's new file is not
// among them, so it is left alone.
// ====

janitorsCatalog.beforeSwap(1, n -> sell(107));
compaction("compacted-1").commit();

System.out.println("operation: " + janitor.currentSnapshot().operation());
look();

// The till never waited, and the retry did not copy the rows again. The operation is `replace`,
// which tells an incremental reader that there is nothing new in this snapshot.
//
// Do not be alarmed at the nine manifests. Seven of them only record that a file was removed: a
// scan skips those, and the next commit drops them. But notice that the folder *grew*. The small
// files are out of the current snapshot, and the earlier snapshots still need them. Compaction buys
// speed, and costs space.
//
// picture::race[title="The till gets in first, and the compaction's retry goes on top"]

// [#refused]
// == A refund in the middle of the copying
//
// A real compaction runs for minutes or hours, and not all that happens meanwhile is an append.
//
// [predict]
// ====
// The janitor makes another copy, which has order 103. Then the till cancels 103. That adds a delete
// file and removes nothing, so all the janitor's files are still there. What does its commit do?
//
// * [ ] It succeeds, and the delete file applies to the copy.
// * [ ] It succeeds, and order 103 is back.
// * [x] It is refused.
//
// An equality delete applies only to data with a lower sequence number. The copy would be committed
// after the delete, get a higher number, and escape it. So a rewrite always looks for deletes that
// are newer than the snapshot that you named in `validateFromSnapshot`.
// ====

RewriteFiles overtaken = compaction("compacted-2");
cancel(103);

try {
  overtaken.commit();
} catch (ValidationException e) {
  // The rest of the message describes the file, at length.
  System.out.println("ValidationException: " + e.getMessage().split(":")[0]);
}
look();

// That is the right way round: the customer's refund stands, and the janitor has only wasted some
// work. A rewrite is also refused if one of its files has left the table, say because a rival
// compacted it first. In both cases, start again from the reading.

// [#resurrected]
// == A wrong way past the refusal, and a right one
//
// On a busy table the compaction may be refused night after night. Someone finds that the exception
// goes away if you refresh before the commit, and validate from there. This time the till cancels
// order 104.

RewriteFiles silenced = compaction("compacted-3");
cancel(104);

janitor.refresh();
silenced.validateFromSnapshot(janitor.currentSnapshot().snapshotId()).commit();
look();

// Order 104 is back, and nobody saw an error. The delete file is even still there: it just does not
// apply to a file that is newer than itself. The sign of this mistake is a total that moves at a
// `replace` snapshot, which it never should.
//
// A compaction is only a commit, and the old files are still there. So, as nothing has been
// committed since, we can roll it back.

janitor.manageSnapshots().rollbackTo(janitor.currentSnapshot().parentId()).commit();
look();

// The right way is to tell Iceberg more of the truth. The copy is a new file, but its rows are as
// old as the snapshot that they were read from, and `dataSequenceNumber` says so. Here is the same
// race again, with order 105.

RewriteFiles backdated = compaction("compacted-4").
    dataSequenceNumber(janitor.currentSnapshot().sequenceNumber());
cancel(105);
backdated.commit();

look();
try (var tasks = janitor.newScan().planFiles()) {
  for (FileScanTask task : tasks) {
    List<ContentFile<?>> files = new ArrayList<>(task.deletes());
    files.add(0, task.file());
    files.forEach(file -> System.out.printf("%-20s data sequence number %d%n",
        Show.name(file.location()), file.dataSequenceNumber()));
  }
}

// Both commits went through, and 105 stays cancelled. The copy was committed last, and has the
// lower number, so the delete applies to it. Spark compacts in this way by default.
//
// It cannot help with position deletes or deletion vectors. Those name a row by its place in the
// old file, which means nothing in the copy, so a new one still gets the rewrite refused.

// [#manifests]
// == The same for manifests
//
// Manifests pile up as data files do, and a query has to get through them before it reads a single
// row. For this chore the library has all that you need. `clusterBy` gives each data file a key,
// and files with the same key are listed together. On a partitioned table, use the partition, so
// that a scan can skip whole manifests. Ours needs only one key.

sell(108);
sell(109);
look();
System.out.println();

janitor.rewriteManifests().clusterBy(file -> "all").commit();
look();

// The data files are as they were, and one manifest now lists all three. Manifests of delete files
// are left alone by this call. You will need it less often than compaction, since `newAppend()`
// merges small manifests by itself once there are a hundred.

// [#retain-last]
// == An expiry that expires nothing
//
// So far each chore has made the folder bigger. To get space back we must expire snapshots, as the
// last two lessons did in passing: take them out of the metadata, and delete the files that no
// other snapshot needs. Those lessons gave a cut-off time. It seems simpler to give a number.
//
// [predict]
// ====
// The table has more than a dozen snapshots, and one tag. How many are left after this?
//
// * [ ] One: the current snapshot.
// * [ ] Two: the current one and the tagged one.
// * [x] All of them.
//
// `retainLast` does not pick what goes. It is a floor: keep *at least* this many, however old they
// are. What goes is picked by age, and unless you say otherwise that means older than five days.
// ====

void countSnapshots() {
  List<Snapshot> kept = new ArrayList<>();
  readers.loadTable(Shop.ORDERS).snapshots().forEach(kept::add);
  System.out.println("snapshots: " + kept.size());
}

countSnapshots();
janitor.expireSnapshots().retainLast(1).commit();
countSnapshots();

// There was no error, and not even a commit. To find out what an expiry would do, call `apply()` in
// place of `commit()`. It changes nothing, and returns the snapshots that would go.

// [#expire]
// == Expiring snapshots
//
// Now we give an age as well. A real job would say "a week ago". We cannot wait, so we say "now",
// and let the floor keep the last two.
//
// [predict]
// ====
// Orders 101 to 106 came in six files, which were compacted long ago. How many of the six are left?
//
// * [ ] None: their rows are in the compacted file.
// * [x] Two.
// * [ ] All six: expiry changes only the metadata.
//
// The tag `audited` keeps its snapshot, and that snapshot keeps its two files. The other four are
// in no snapshot that remains, so `commit()` deletes them once it has swapped the pointer.
// ====

janitor.expireSnapshots().
    expireOlderThan(System.currentTimeMillis()).
    retainLast(2).
    commit();

countSnapshots();
look();
folder(".parquet").stream().map(file -> Show.name(file.location())).sorted().
    forEach(System.out::println);

// At last the folder has shrunk, and the orders are the same. A file's own age plays no part: the
// snapshot that added `compacted-4` is gone, and the file stays, because it is in use. Note too
// that order 102, cancelled in the first step, is still on disk. If the law says that a row must
// go, it takes a delete, a compaction, an expiry, and a look at your tags and branches.
//
// picture::tree[table=shop.orders,title="The current snapshot outlives the ones that wrote its files"]
//
// And the slow report? It loaded the table in the first step, and only now gets round to reading.

Show.outcome("the slow report", () -> Rows.read(slowReport));

// It would have survived every compaction. But readers take no locks and leave no trace, so expiry
// cannot know of them. The age that you choose is a promise: no query runs for longer, no
// incremental reader falls further behind, and nobody needs to roll back further than that.

// [#metadata-files]
// == The JSON files that stay behind
//
// Compare the last two counts of the folder. There are fewer Parquet and Avro files, and one JSON
// file *more*, since the expiry was a commit. Metadata files belong to no snapshot, so expiry never
// deletes one. On a table with frequent commits they can outweigh the data, as each of them lists
// every snapshot of its day.
//
// They have a rule of their own. Each metadata file has a log of the ones before it, a hundred by
// default. One property sets the length of that log. Another, which is off by default, makes every
// commit delete the files that drop out of it.

janitor.updateProperties().
    set("write.metadata.previous-versions-max", "3").
    set("write.metadata.delete-after-commit.enabled", "true").
    commit();
look();

// That costs no time travel, since the current file lists all the snapshots that are kept. Turn it
// on early: a file that has already dropped out of the log is forgotten, and no commit deletes it.
//
// But three earlier files and the current one make four, and there are five. And what is
// `compacted-2` still doing in the folder?

// [#orphans]
// == What no snapshot ever knew
//
// Both are orphan files, and the janitor's own: the metadata file of the swap that it lost, and the
// copy that was refused. Expiry finds files by reading snapshots, so it will never find these. That
// takes a listing of the folder, and the walk of lesson 10.
//
// The walk needs three changes. It must open manifests of delete files, or we would delete those
// and break the table. It spares statistics files, which engines add to help them plan queries. And
// it keeps only the metadata files in the current log, which is what `false` means here.

Set<String> reachable(Table table) throws IOException {
  Set<String> found = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
  found.addAll(ReachableFileUtil.statisticsFilesLocations(table));
  for (Snapshot snapshot : table.snapshots()) {
    found.add(snapshot.manifestListLocation());
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      found.add(manifest.path());
      try (ManifestReader<?> files = manifest.content() == ManifestContent.DATA
          ? ManifestFiles.read(manifest, table.io(), table.specs())
          : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
        files.forEach(file -> found.add(file.location()));
      }
    }
  }
  return found;
}

// Two safeguards go around it. Young files are spared, as their writer may be about to commit. And
// the listing must have every file that is in use. If it says `s3a://` where the metadata says
// `s3://`, the whole table looks like orphans, and the only safe thing to do is to stop.

List<String> orphans(Duration olderThan) throws IOException {
  long cutoff = Instant.now().minus(olderThan).toEpochMilli();
  janitor.refresh();
  Set<String> used = reachable(janitor);
  List<FileInfo> listed = folder("");
  if (!listed.stream().map(FileInfo::location).toList().containsAll(used)) {
    throw new IllegalStateException("The listing lacks files that the table uses");
  }
  return listed.stream().
      filter(file -> !used.contains(file.location()) && file.createdAtMillis() < cutoff).
      map(FileInfo::location).sorted().toList();
}

// To let four days pass, we set back the date of every file. Then the till writes order 110, and
// the janitor comes by before that is committed.

for (FileInfo file : folder("")) {
  Files.setLastModifiedTime(NioFileIO.path(file.location()),
      FileTime.from(Instant.now().minus(Duration.ofDays(4))));
}
DataFile underWay = receipt(110);

for (String orphan : orphans(Duration.ofDays(3))) {
  System.out.println("deleting " + Show.name(orphan));
  janitor.io().deleteFile(orphan);
}

till.newAppend().appendFile(underWay).commit();
look();

// Exactly the two leftovers went, and the till's order arrived whole. The folder now holds what the
// table needs, and nothing else.

// [#in-production]
// == The same chores in production
//
// Our compaction holds the whole table in memory, and writes one file. A real one works partition
// by partition, picks the files that are worth the work, and aims at
// `write.target-file-size-bytes`, which is 512 MB by default. Leave that to an engine. Spark has a
// procedure for each chore, and lab 28 runs the first three.
//
// [cols="2,3,2"]
// |===
// |Chore |`CALL system.…` |Can it be undone?
//
// |Compact |`rewrite_data_files` |Yes, by a rollback
// |Rewrite manifests |`rewrite_manifests` |Yes, by a rollback
// |Expire snapshots |`expire_snapshots` |No
// |Remove orphans |`remove_orphan_files` |No. Try `dry_run` first
// |===
//
// In a nightly job, run them in that order. Compaction makes new manifests, expiry frees what the rewrites of earlier
// nights replaced, and the last sweeps up after all that failed. It has to list the whole folder,
// which is slow, so it is the one to run less often.

// [#limits]
// == Where the guarantee ends
//
// * Iceberg does not compare the rows of a rewrite. If your copy drops a row or a column, the
// commit succeeds. You can go back only until the snapshots before it are expired.
// * Remove a delete file only if you replace all the data files that it applies to. When you
// compact a part of a table, leaving it is always safe.
// * Our copy has only the table's columns. In a version 3 table it would have to carry each row's
// lineage as well, or the rows would get new ids.
// * The swap of an expiry is atomic, and the deleting after it is not. A crash in between leaves
// orphans, and a table that is whole.
// * An expired snapshot takes its summary with it, and so the batch names of lesson 11. The next
// lesson runs into that.
// * Both kinds of deleting assume that no other table uses the files. If one does, as after you
// register a table in a second catalog, set `gc.enabled` to `false`, and expiry refuses to run.
// * A janitor is a writer. With one loader and one janitor you have two, and need a catalog that
// can compare and swap.

// == Summary
//
// You can now compact a table while others append to it and delete from it, and you know why the
// rewrite must name the snapshot that it read. You can tell which chore removes which file: expiry
// for those of old snapshots, two properties for metadata files, and orphan removal for those that
// were never committed. The next lesson puts the whole course to work in one pipeline.
//
// [reflect]
// ====
// To save storage, a colleague wants each compaction to be followed at once by an expiry of all but
// the current snapshot. "A compaction changes no rows, so nobody can need the old files." What
// would you answer?
//
// Queries that began before the compaction need them, and will fail. So will an incremental reader
// that had yet to read one of the expired snapshots. And if the compaction or the load before it
// was wrong, there is nothing to roll back to. Keep snapshots for longer than the slowest reader
// takes, and longer than it takes you to notice a bad write. The space comes back all the same,
// only some days later.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/docs/latest/maintenance/[maintenance] and
// https://iceberg.apache.org/docs/latest/spark-procedures/[Spark's procedures] in the docs, and
// https://iceberg.apache.org/spec/#snapshot-retention-policy[snapshot retention] and
// https://iceberg.apache.org/spec/#commit-conflict-resolution-and-retry[what a rewrite must verify]
// in the spec.
