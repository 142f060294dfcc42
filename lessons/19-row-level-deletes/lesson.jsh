// = Deleting and changing single rows
// :part: Tables that grow and change
// :summary: Strike out rows with small delete files, build an upsert, and race it against a rival.
//
// The last two lessons made reads cheap by skipping whole files. Writes have the opposite trouble:
// a file is also the smallest thing that we know how to change. Yet customers cancel orders all day
// long, one at a time, and a real data file holds millions. Must each cancellation rewrite them all?
//
// A publisher who finds a mistake in a printed book has two choices. One is to print the book again.
// The other is to tuck in an errata slip, and leave it to every reader to apply. A slip can say
// "page 12, line 3: strike out", or it can say "wherever Mr Smith is mentioned, ignore it". Iceberg
// has the reprint and both kinds of slip. We will try all three, and find out how a slip can miss.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.*;

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01", "2026-02"));

// [#copy-on-write]
// == The reprint
//
// Order 101 is cancelled. `newDelete()` fails as it did in lesson 4, because it can only drop whole
// files. So we do what we did then, and exchange January's file for a copy without that row.

Show.outcome(() ->
    orders.newDelete().deleteFromRowFilter(Expressions.equal("order_id", 101L)).commit());

orders.newOverwrite().
    deleteFile(Rows.files(orders).get(0)).
    addFile(Rows.write(orders, "2026-01-reprint", Shop.orders("2026-01").subList(1, 4))).
    commit();
System.out.println("rows written: " + orders.currentSnapshot().summary().get("added-records"));

// This is *copy-on-write*. To remove one row we wrote all the others again, and the cost grows with
// the size of the file and not with the size of the change. In return, readers have nothing extra
// to do. For a table that is corrected once a night and read all day, that is a good bargain.

// [#position]
// == A slip that names a place
//
// Order 202 is next, and this time February's file will stay as it is. First we must find out where
// the order is. A scan can be asked for *metadata columns*, which are stored nowhere and filled in
// by the reader: `_file` is the row's data file, and `_pos` its position there, counted from 0.
// `project` says which columns to read, and `TypeUtil.join` puts these two after the table's own.

IcebergGenerics.ScanBuilder withPlaces(Table table) {
  var place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
  return IcebergGenerics.read(table).project(TypeUtil.join(table.schema(), place));
}

Record find(Table table, long order) {
  return Rows.read(withPlaces(table).where(Expressions.equal("order_id", order)).build()).get(0);
}

void showOrders(Table table) {
  Show.grid(List.of("order_id", "amount_cents", "_file", "_pos"),
      Rows.read(withPlaces(table).build()).stream().map(row -> List.of(
          row.getField("order_id"), row.getField("amount_cents"),
          Show.name((String) row.getField("_file")), row.getField("_pos"))).toList());
}

showOrders(orders);

// A *position delete* is such a pair of file and position. It goes into a *delete file*, which is a
// small Parquet file from the same factory that writes data. The last two arguments of the writer
// are the spec and the partition of the data file, and this table has no partitions. A new kind of
// commit, the *row delta*, adds delete files to the table.

EncryptedOutputFile newFile(Table table, String name) {
  String location = table.locationProvider().newDataLocation(name + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
}

DeleteFile byPosition(Table table, String name, Record row) throws IOException {
  var writer = new GenericFileWriterFactory.Builder(table).build().
      newPositionDeleteWriter(newFile(table, name), table.spec(), null);
  try (writer) {
    writer.write(PositionDelete.<Record>create().
        set((String) row.getField("_file"), (Long) row.getField("_pos")));
  }
  return writer.toDeleteFile();
}

// [predict]
// ====
// The table has seven orders, and we delete one. What will the new snapshot's summary give as
// `total-records`?
//
// * [ ] Six, as that is what a reader finds.
// * [x] Seven, as before.
// * [ ] Eight, as the delete is a record too.
//
// `total-records` counts the rows in data files, and no data file has changed. Once a table has
// delete files, its summaries and manifests no longer tell you how many rows a reader will get.
// ====

orders.newRowDelta().addDeletes(byPosition(orders, "cancel-202", find(orders, 202))).commit();

showOrders(orders);
System.out.println("total-records: " + orders.currentSnapshot().summary().get("total-records"));

// Position 1 of February's file is skipped, and the rows after it keep their places. The file still
// holds order 202. Each reader now opens the delete file too, and leaves the row out as it goes.
// That is *merge-on-read*: the writer did less, and every reader does a little more. In the tree,
// delete files hang under a manifest of their own, and all the data is reused.
//
// picture::tree[title="One delete file and its manifest are new, and no data file is touched"]

// [#equality]
// == A slip that names a value
//
// To write that delete we had to search the table. A job that is told of a thousand cancellations a
// second has no time for that. It writes an *equality delete*, which says only "the rows whose
// `order_id` is 203". The file's schema is the columns to compare, and their field ids go into the
// manifest. The method takes a spec and a partition, which we will need later. (`StructLike` is
// Iceberg's interface for any tuple of values, such as a `PartitionKey`.)

Schema key = orders.schema().select("order_id");

DeleteFile byId(String name, PartitionSpec spec, StructLike partition, long order)
    throws IOException {
  var writer = new GenericFileWriterFactory.Builder(orders).
      equalityDeleteRowSchema(key).
      equalityFieldIds(new int[] {key.findField("order_id").fieldId()}).
      build().
      newEqualityDeleteWriter(newFile(orders, name), spec, partition);
  try (writer) {
    writer.write(Rows.of(key, order));
  }
  return writer.toDeleteFile();
}

orders.newRowDelta().addDeletes(byId("cancel-203", orders.spec(), null, 203)).commit();
showOrders(orders);

// We read nothing, and the commit would have gone through just as well had there been no order 203.
// The search has not gone away, though. It has passed to the readers, who compare each row of a
// data file with all the equality deletes that may concern it. This is the cheapest delete to
// write, and the dearest to read.

// [#sequence-numbers]
// == Can a deleted order come back?
//
// The customer of order 203 returns, and the till sends the order again. We append it.
//
// [predict]
// ====
// The delete file that says "order 203" is still in the table. Does a reader find the new row?
//
// * [ ] No. The id is unusable until that delete file is removed.
// * [x] Yes, and only the new one.
// * [ ] Yes, and the old one too, as the append cancels the delete.
//
// A slip is dated, and it is about what was printed before it. The date is the sequence number of
// lesson 2: each file gets that of the commit that added it. An equality delete applies only to
// data files with a *lower* number than its own.
// ====

Rows.append(orders, "203-again", List.of(Shop.order(203, 3, "2026-02-17T09:00", "mocha", 420)));
showOrders(orders);

// Scan planning does this matching. Each task that it hands to a reader is a data file together
// with the delete files that apply to it. Here they are, with their sequence numbers.

String dated(ContentFile<?> file) {
  return Show.name(file.location()) + " (" + file.dataSequenceNumber() + ")";
}

void showTasks(Table table) throws IOException {
  var lines = new TreeSet<String>();
  try (var tasks = table.newScan().planFiles()) {
    tasks.forEach(task -> lines.add(dated(task.file()) + " minus "
        + task.deletes().stream().map(file -> dated(file)).sorted().toList()));
  }
  lines.forEach(System.out::println);
}

showTasks(orders);

// The new file is younger than both deletes, so it has none. January's is older than both, and has
// none either. The position delete names another file, and the bounds of `order_id` show that 203
// cannot be in January, just as they pruned files in the last lesson.

// [#upsert]
// == An upsert
//
// "Replace the row with this key, or insert it if there is none" is called an *upsert*, and we have
// all its parts. One row delta adds an equality delete for the key and a data file with the new
// row. We also declare the key as the table's identifier field, which is where an engine would look
// it up. Then order 204 gets a new amount.

orders.updateSchema().setIdentifierFields("order_id").commit();

void upsert(String name, long order, List<Record> rows) throws IOException {
  orders.newRowDelta().
      addDeletes(byId(name + "-old", orders.spec(), null, order)).
      addRows(Rows.write(orders, name + "-new", rows)).
      commit();
}

Record order204(long cents) {
  return Shop.order(204, 1, "2026-02-24T10:00", "filter", cents);
}

upsert("204", 204, List.of(order204(450)));
showOrders(orders);
showTasks(orders);

// The two new files have the same sequence number. "Lower" means strictly lower, so the delete
// takes the old row and spares the new one. As they came in one commit, no reader ever finds the
// order missing, or finds it twice.
//
// picture::tree[title="An upsert adds a data file and a delete file in one snapshot"]

// [#same-batch]
// == A mistake: two versions in one batch
//
// A real job collects changes for a minute and commits them together. In this minute, the amount of
// order 204 was corrected twice.
//
// [predict]
// ====
// `order_id` is the identifier field, and the commit deletes that id. What is left of order 204?
//
// * [ ] One row, with 900 cents, as the later version wins.
// * [x] Two rows, with 300 and 900 cents.
// * [ ] The old row, as the commit is refused for its duplicate key.
//
// The rule that spares one new row spares them all. And identifier fields are only a note: as in
// lesson 3, nothing in Iceberg checks that they are unique.
// ====

List<Object> amountsOf(Table table, long order) {
  return Rows.read(IcebergGenerics.read(table).where(Expressions.equal("order_id", order)).build()).
      stream().map(row -> row.getField("amount_cents")).toList();
}

upsert("twice", 204, List.of(order204(300), order204(900)));
System.out.println("both versions written: " + amountsOf(orders, 204));

upsert("last", 204, List.of(order204(900)));
System.out.println("only the last written: " + amountsOf(orders, 204));

// Keep only the last version of each key before you write. A job that has already written the
// earlier one can strike it out by position, since a position delete does apply to a file of its
// own commit. And note how the damage was mended: the next upsert of that key took both rows.

// [#spec-change]
// == A mistake: the slip is filed in the wrong partition
//
// The table has grown, and we partition it by month, as in lesson 17. Then order 102 is cancelled.
// A delete file belongs to a partition, like a data file, so the job works out the order's month.
//
// [predict]
// ====
// The order was placed in January, and the delete goes into January's partition. Is the order gone?
//
// * [ ] Yes.
// * [ ] No, and the commit throws, as no data file is in that partition.
// * [x] No, and the commit succeeds.
//
// A delete applies within its own spec and partition. January's file was written before the change,
// so it has the old spec, and is in no month's partition at all.
// ====

PartitionSpec unpartitioned = orders.spec();
orders.updateSpec().addField(Expressions.month("ordered_at")).commit();

var january = new PartitionKey(orders.spec(), orders.schema());
january.partition(new InternalRecordWrapper(orders.schema().asStruct()).
    wrap(Shop.orders("2026-01").get(1)));

orders.newRowDelta().addDeletes(byId("cancel-102", orders.spec(), january, 102)).commit();
System.out.println("deleted in " + january.toPath() + ": " + amountsOf(orders, 102));

orders.newRowDelta().addDeletes(byId("cancel-102-anywhere", unpartitioned, null, 102)).commit();
System.out.println("deleted with the old spec:        " + amountsOf(orders, 102));

// In an upsert job this shows up as duplicates, from the day the spec changed, and only of older
// rows. The same happens with no new spec if an update moves a row to another partition, and the
// delete is filed with the new row. A delete must go where the *old* row is: use the `specId()` and
// `partition()` of each data file that may hold it.
//
// Our mend used the one exception. An equality delete with an unpartitioned spec is *global*, and
// applies to every partition of every spec. It has to be one of the table's own `specs()`, and a
// table that was partitioned from the start has none.

// [#moved-file]
// == A rival moves the row
//
// Like an overwrite, a row delta checks next to nothing unless you ask. On a new table, Bob finds
// order 202 and writes a position delete. Just before his swap, Alice rewrites the file, with the
// very same rows.

var bobsCatalog = Scratch.catalog("Bob");
var alicesCatalog = Scratch.catalog("Alice");
Table alice, bob;

void newTable(String name) {
  var id = TableIdentifier.of("shop", name);
  Rows.append(catalog.createTable(id, Shop.ORDERS_SCHEMA), "2026-02", Shop.orders("2026-02"));
  alice = alicesCatalog.loadTable(id);
  bob = bobsCatalog.loadTable(id);
}

void commitAgainstRewrite(RowDelta bobs) {
  bobsCatalog.beforeSwap(1, n -> alice.newRewrite().
      deleteFile(Rows.files(alice).get(0)).
      addFile(Rows.write(alice, "copy", Rows.read(alice))).
      commit());
  Show.outcome("Bob", () -> bobs.commit());
  System.out.println("order 202: " + amountsOf(bob, 202));
}

newTable("unchecked");
commitAgainstRewrite(bob.newRowDelta().addDeletes(byPosition(bob, "cancel", find(bob, 202))));

// Bob was told that he succeeded, and the order is still there. His retry committed a slip for a
// book that is no longer on the shelf. He has to say which snapshot he read, and which data files
// his positions point into. `validateDeletedFiles` widens that check: without it, a file counts as
// missing only if it was overwritten or rewritten, and not if a plain delete dropped it.

RowDelta cancel(Table table, String name, long order) throws IOException {
  Record row = find(table, order);
  return table.newRowDelta().
      addDeletes(byPosition(table, name, row)).
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      validateDataFilesExist(List.of((String) row.getField("_file"))).
      validateDeletedFiles();
}

newTable("checked");
commitAgainstRewrite(cancel(bob, "cancel", 202));

bob.refresh();
Show.outcome("Bob, from the read", () -> cancel(bob, "cancel-again", 202).commit());
System.out.println("order 202: " + amountsOf(bob, 202));

// The cure for a `ValidationException` is that of lesson 9: start again from the read. The row has
// a new place now, so the old delete file is of no use.

// [#two-updates]
// == A rival changes the same row
//
// An update by position is such a cancellation plus a new row. Alice and Bob both give order 204 a
// new amount, and both have read before either commits. The data file stays in the table, so the
// checks so far have nothing to object to. In the second race Bob adds one more.

RowDelta update(Table table, String who, long cents) throws IOException {
  return cancel(table, who + "-old", 204).
      addRows(Rows.write(table, who + "-new", List.of(order204(cents))));
}

void commitAgainstUpdate(RowDelta bobs) {
  bobsCatalog.beforeSwap(1, n -> update(alice, "alice", 500).commit());
  Show.outcome("Bob", () -> bobs.commit());
  System.out.println("order 204: " + amountsOf(bob, 204));
}

newTable("doubled");
commitAgainstUpdate(update(bob, "bob", 700));

newTable("refused");
commitAgainstUpdate(update(bob, "bob", 700).validateNoConflictingDeleteFiles());

// In the first race both struck out the same old row, and each added a new one.
// `validateNoConflictingDeleteFiles` refuses Bob if a rival has added deletes since he read. With
// it he has snapshot isolation. For serializable he would add `validateNoConflictingDataFiles`,
// and a `conflictDetectionFilter` narrows the checks as it does for an overwrite.
//
// Our `upsert` needs none of this, as long as its new row owes nothing to the old one. An equality
// delete gets its sequence number at the commit, so it also takes whatever a rival has just added
// or moved. The last writer wins.

// [#limits]
// == Where the guarantee ends
//
// * A deleted row is hidden, and not erased. It stays in its data file, where anyone who opens the
// Parquet file directly will find it. To be rid of it you must rewrite the file and expire the old
// snapshots, as lesson 23 does.
// * Delete files pile up, and each one slows the reads that it applies to. Merge-on-read puts the
// rewrite off, and does not spare you it.
// * The race also runs the other way. Whoever copies rows to a new file brings back those that a
// rival deleted meanwhile, unless the commit validates from the snapshot that was read.
// * Iceberg checks neither that a position exists nor that a key does. It does not sort for you
// either: positions must be written in order of file, and then of position.
// * Delete files need version 2 of the table format or later, and a reader that supports their
// kind. Check that all your engines read equality deletes before you write one.
// * `IcebergGenerics` hands back the columns that it needed for the deletes, such as `_pos`, after
// those that you asked for. Take a row's values by name.
// * Spark chooses between the reprint and the slip by `write.delete.mode`, `write.update.mode` and
// `write.merge.mode`. The Java API does not read them.

// == Summary
//
// You can now remove a row in three ways, and say who pays for each:
//
// Copy-on-write:: The writer finds the row and rewrites its file. Readers pay nothing.
// Position delete:: The writer finds the row and notes its place. Readers skip it. Validate that the
// data file is still there.
// Equality delete:: The writer notes a key. Readers search for it, in older files of the same spec
// and partition.
//
// The next lesson moves to version 3 of the format, which keeps position deletes from piling up.
//
// [reflect]
// ====
// To be careful, a colleague splits an upsert into two commits: first append the new rows, and only
// when that has worked, commit the equality deletes for their keys. What does the table hold
// afterwards? Would the other order be right?
//
// It holds neither version. The deletes have a higher sequence number than the new rows, so they
// take those along with the old ones. The other order ends well, but between the commits readers
// find the rows missing, and a crash there loses them. In one row delta both files get the same
// number, and become visible in the same swap.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#delete-formats[delete formats],
// https://iceberg.apache.org/spec/#sequence-numbers[sequence numbers] and
// https://iceberg.apache.org/spec/#scan-planning[which deletes apply to which file] in the spec.
