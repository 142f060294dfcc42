// = Version 3 of the format
// :part: Tables that grow and change
// :summary: Upgrade a table, and use deletion vectors, row ids and default values.
//
// Three complaints have come in about the orders table. Reports get slower with every cancellation,
// as each leaves another delete file. The auditors want to know which rows have changed since they
// last looked. And finance wants a required `currency` column, the kind that broke a table in
// lesson 5.
//
// All three need something that the files have no place for. The *format version*, which you saw in
// lesson 2's metadata file, says which edition of Iceberg's spec a table follows. It belongs to the
// table, and is not the version of the library: ours can write several, and has given us version 2
// so far. Version 3 answers all three complaints. What does the upgrade do to a table, and to the
// jobs that write it?

import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.*;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.*;
import workbook.kit.*;

// [#version-2]
// == A table with a past
//
// We start with eight of February's orders in one file, and cancel two of them as in the last
// lesson. `find` gives an order's row, with its `_file` and `_pos`.

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog));
Rows.append(orders, "2026-02", Shop.orders("2026-02", 8));

List<Record> read(Table table, Types.NestedField... metadataColumns) {
  Schema wider = TypeUtil.join(table.schema(), new Schema(metadataColumns));
  return Rows.read(IcebergGenerics.read(table).project(wider).build());
}

Record find(Table table, long order) {
  return read(table, MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION).stream().
      filter(row -> row.getField("order_id").equals(order)).findFirst().orElseThrow();
}

EncryptedOutputFile newFile(String name) {
  String location = orders.locationProvider().newDataLocation(name + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(orders.io().newOutputFile(location));
}

void cancelTheOldWay(long order) throws IOException {
  Record row = find(orders, order);
  var writer = new GenericFileWriterFactory.Builder(orders).build().
      newPositionDeleteWriter(newFile("cancel-" + order), orders.spec(), null);
  try (writer) {
    writer.write(PositionDelete.<Record>create().
        set((String) row.getField("_file"), (Long) row.getField("_pos")));
  }
  orders.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
}

void showState() {
  orders.refresh();
  System.out.println("version " + TableUtil.formatVersion(orders)
      + ", delete files: " + orders.currentSnapshot().summary().get("total-delete-files")
      + ", orders: " + Rows.read(orders).stream().map(row -> row.getField("order_id")).toList());
}

cancelTheOldWay(201);
cancelTheOldWay(202);
showState();

// Two cancellations, and two files that every reader of February must open and merge. After a
// thousand there would be a thousand.

// [#upgrade]
// == A door that opens one way
//
// The upgrade looks like a change of a table property. We make it, then let the cancelling job run
// again, and then try to go back.
//
// [predict]
// ====
// The table has position delete files, and a job that writes more. What still works afterwards?
//
// * [ ] Everything. A new version only adds features.
// * [x] The old delete files still apply, and the job's next commit is refused.
// * [ ] Nothing, until the old files have been converted.
//
// An upgrade writes one metadata file. It makes no snapshot and converts nothing, so all that is in
// the table stays valid. But from now on writers must follow version 3, which forbids *new* position
// delete files.
// ====

orders.updateProperties().set("format-version", "3").commit();
showState();

Show.outcome("the old job", () -> cancelTheOldWay(203));
Show.outcome("going back", () -> orders.updateProperties().set("format-version", "2").commit());

// There is no way back, and a rollback is none either, as it only chooses a snapshot. An engine that
// does not know version 3 must refuse the table, even to read it. So upgrade every reader and writer
// first, and the table last. For a new table, give the same property when you create it.

// [#vector]
// == One slip for each file
//
// The message asked for a "DV". That is a *deletion vector*: a bitmap for one data file, in which
// bit 2 is set if the row at position 2 is deleted. The rule that cures the slow reports is that a
// data file has *at most one*. Instead of tucking one more errata slip into the book, you copy the
// old slips onto yours, and throw them away.
//
// So the writer must know what is deleted already. The scan's task names the delete files of a data
// file, and a `BaseDeleteLoader` reads their positions. It takes no equality deletes, which stay as
// they are in version 3.

PositionDeleteIndex deletedSoFar(Table table, String dataFile) {
  var files = new ArrayList<DeleteFile>();
  try (var tasks = table.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      if (task.file().location().equals(dataFile)) files.addAll(task.deletes());
    }
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
  files.removeIf(file -> file.content() == FileContent.EQUALITY_DELETES);
  var loader = new BaseDeleteLoader(file -> table.io().newInputFile(file));
  return files.isEmpty() ? null : loader.loadPositionDeletes(files, dataFile);
}

// The writer asks a function for those positions, and merges them with its own. It stores the
// vector in a *Puffin file*, Iceberg's container for such blobs, and gets the file's name from an
// `OutputFileFactory`. The two numbers there are for an engine to tell its workers apart. The
// `operationId` makes our names readable. Leave it out in a real job, and you get a random one.

DeleteWriteResult writeVector(
    Table table, String name, Record row, Function<String, PositionDeleteIndex> previous)
    throws IOException {
  var names = OutputFileFactory.builderFor(table, 0, 0).
      format(FileFormat.PUFFIN).operationId(name).build();
  var writer = new BaseDVFileWriter(names, previous);
  try (writer) {
    writer.delete((String) row.getField("_file"), (Long) row.getField("_pos"), table.spec(), null);
  }
  return writer.result();
}

// Its result names the new vector, the delete files that this replaces, and the data file that it
// points into. One row delta exchanges them, with the last lesson's checks that the data file is
// still there.

RowDelta exchange(Table table, DeleteWriteResult written) {
  RowDelta delta = table.newRowDelta().
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      validateDataFilesExist(written.referencedDataFiles()).
      validateDeletedFiles();
  written.deleteFiles().forEach(delta::addDeletes);
  written.rewrittenDeleteFiles().forEach(delta::removeDeletes);
  return delta;
}

RowDelta cancel(Table table, String name, long order) throws IOException {
  return exchange(table,
      writeVector(table, name, find(table, order), file -> deletedSoFar(table, file)));
}

cancel(orders, "cancel-203", 203).commit();
showState();

// Three orders are cancelled, and one vector says so. The two old delete files have left the current
// snapshot, and remain for readers of the older ones. However many cancellations follow, a reader of
// this data file loads one bitmap. The two manifests with no live files only record the removal.
//
// picture::tree[title="One deletion vector takes the place of two position delete files"]

// [#race]
// == Two vectors for one file
//
// Alice cancels order 204 while Bob cancels order 205. In version 2 each would add a delete file,
// and both would be right.
//
// [predict]
// ====
// Bob does not ask for `validateNoConflictingDeleteFiles`. Alice commits just before his swap. What
// happens?
//
// * [ ] Iceberg merges the two vectors, and both orders are gone.
// * [ ] Bob's vector replaces Alice's, and order 204 is back.
// * [x] Bob gets a `ValidationException`.
//
// Bob's vector was made without Alice's order, and the file may have only one. So this check is
// always on: a row delta that adds a vector is refused if a rival has added one for the same data
// file.
// ====

var bobsCatalog = Scratch.catalog("Bob");
Table bob = bobsCatalog.loadTable(Shop.ORDERS);
Table alice = Scratch.catalog("Alice").loadTable(Shop.ORDERS);

bobsCatalog.beforeSwap(1, n -> cancel(alice, "alice", 204).commit());
Show.outcome("Bob", () -> cancel(bob, "bob", 205).commit());

bob.refresh();
Show.outcome("Bob, from the read", () -> cancel(bob, "bob-again", 205).commit());
showState();

// That is the price of the quick reads. Writers who delete different rows of one file now conflict,
// and each needs the loop that starts again from the read.

// [#forgotten]
// == A mistake: a vector that starts from nothing
//
// `deletedSoFar` is a lot of trouble, and the writer is content with a function that returns `null`.
// Someone takes that short cut to cancel order 206.

long beforeTheShortCut = orders.currentSnapshot().snapshotId();

Show.outcome("commit", () ->
    exchange(orders, writeVector(orders, "short-cut", find(orders, 206), file -> null)).commit());
try {
  Rows.read(orders);
} catch (ValidationException e) {
  System.out.println("read: " + e.getMessage().split(" for ")[0]);
}

orders.manageSnapshots().rollbackTo(beforeTheShortCut).commit();
showState();

// The writer knew of no old vector, so the commit removed none. The check of the last step looks
// only at what came *after* the snapshot that was read, and let it through. The data file then had
// two vectors, and the scan could not even be planned. We rolled back, as in lesson 4.
//
// That is the loud form of the mistake. The quiet form is to remove the old vector without merging
// it, or to write a first vector that ignores a table's old position delete files. Then nothing
// throws, and cancelled orders come back. One of the exercises hands you such a table.

// [#lineage]
// == Which rows have changed?
//
// Now for the auditors. Version 3 keeps *row lineage*, in two more metadata columns. `_row_id` is a
// number that no other row of the table gets, and `_last_updated_sequence_number` names the commit
// that last changed the row. We add two of March's orders, and look.

List<Record> withLineage() {
  return read(orders, MetadataColumns.ROW_ID, MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER);
}

void showLineage() {
  var columns = List.of("order_id", "amount_cents", "_row_id", "_last_updated_sequence_number");
  Show.grid(columns, withLineage().stream().
      map(row -> columns.stream().map(row::getField).toList()).toList());
}

Rows.append(orders, "2026-03", Shop.orders("2026-03", 2));
showLineage();

// No data file holds these values, and February's was written before the upgrade. Each file is given
// a range of ids in the metadata, and a row *inherits* the first of them plus its position. It
// inherits the file's sequence number too. So a commit that loses a race can take other numbers
// without writing its data again. Old files got their ranges from the first snapshot after the
// upgrade, and in snapshots before that one `_row_id` is null.

// [#moving-rows]
// == Does a row keep its id when it moves?
//
// Order 301 gets a new amount, by copy-on-write. Order 302 is in the same file, and is copied as it
// is.
//
// [predict]
// ====
// We write the new file as we always have. What will the auditors see?
//
// * [ ] Order 301 has a new sequence number, and all else is the same.
// * [x] Both orders have new ids and a new sequence number.
// * [ ] Both keep their ids, as Iceberg matches the rows by `order_id`.
//
// Iceberg sees one file go and another come. Rows that bring no id inherit one, so to the auditors
// two orders were deleted and two others were placed.
// ====

long beforeTheUpdate = orders.currentSnapshot().snapshotId();
DataFile march = Rows.files(orders).get(1);
List<Record> marchRows = withLineage().stream().
    filter(row -> (Long) row.getField("order_id") > 300).toList();
marchRows.get(0).setField("amount_cents", 999L);

orders.newOverwrite().deleteFile(march).addFile(Rows.write(orders, "plain", marchRows)).commit();
showLineage();

// Lineage is a duty of the writer. One that moves a row must store both columns in the new file,
// where a stored value wins over an inherited one. For a row that it has changed, it keeps the id
// and sets the sequence number to null, which then inherits that of the new commit. We go back and
// do it properly, with a writer whose schema has the two columns.

orders.manageSnapshots().rollbackTo(beforeTheUpdate).commit();
marchRows.get(0).setField("_last_updated_sequence_number", null);

DataFile writeWithLineage(List<Record> rows) throws IOException {
  var writer = new GenericFileWriterFactory.Builder(orders).
      dataSchema(MetadataColumns.schemaWithRowLineage(orders.schema())).
      build().
      newDataWriter(newFile("with-lineage"), orders.spec(), null);
  try (writer) {
    writer.write(rows);
  }
  return writer.toDataFile();
}

orders.newOverwrite().deleteFile(march).addFile(writeWithLineage(marchRows)).commit();
showLineage();

// Both orders have their old ids, and only order 301 has a new sequence number. The auditors can
// note the table's sequence number at each visit, and next time ask for the rows above it.

// [#defaults]
// == A required column, at last
//
// Finance is left. A required column is still refused if the old rows would have no value for it.
// But in version 3 a column can have a *default value*, and we can say that all orders so far were
// paid in euros.

var text = Types.StringType.get();
Show.outcome("with no default", () ->
    orders.updateSchema().addRequiredColumn("currency", text).commit());
Show.outcome("with a default", () ->
    orders.updateSchema().addRequiredColumn("currency", text, Literal.of("EUR")).commit());

// No file was rewritten. Next the chain opens in London, and changes the default to pounds.
//
// [predict]
// ====
// The old files have no `currency` in them. What do their rows say after the change?
//
// * [x] `EUR`.
// * [ ] `GBP`.
//
// A column has two defaults. The *initial default* is what a reader fills in for a file that lacks
// the column. It is set when the column is added, and never changes. The *write default* is what a
// writer should store when it is given no value, and that is the one that you can change.
// ====

orders.updateSchema().updateColumnDefault("currency", Literal.of("GBP")).commit();

Types.NestedField currency = orders.schema().findField("currency");
System.out.println("initial " + currency.initialDefault() + ", write " + currency.writeDefault());
System.out.println(Rows.read(orders).stream().map(row -> row.getField("currency")).toList());

// "Should store" is again a duty of the writer. Iceberg's generic writer does not look at the write
// default, so when you call the API, filling it in is your job.

Record london = GenericRecord.create(orders.schema()).copy(Map.of(
    "order_id", 401L, "store_id", 4, "amount_cents", 320L,
    "ordered_at", java.time.LocalDateTime.parse("2026-04-01T08:00")));

Show.outcome("left out", () -> {
  try (var writer = new GenericFileWriterFactory.Builder(orders).build().
      newDataWriter(newFile("no-currency"), orders.spec(), null)) {
    writer.write(london);
  }
});

london.setField("currency", currency.writeDefault());
Rows.append(orders, "london", List.of(london));
System.out.println(Rows.read(orders).stream().map(row -> row.getField("currency")).toList());

// The row without a currency failed inside the Parquet writer, with a message that names no column.
// Had the column been optional, it would have been stored as null with no complaint, default or not.

// [#limits]
// == Where the guarantee ends
//
// Two last tries. One is a default on a table that is still at version 2. The other is a promotion
// from `date` to `timestamp`, one of those that the spec adds in version 3.

Table stores = catalog.loadTable(Shop.createStores(catalog));
Show.outcome("a default in version 2", () ->
    stores.updateSchema().addRequiredColumn("country", text, Literal.of("PT")).commit());

orders.updateSchema().addColumn("paid", Types.DateType.get()).commit();
Show.outcome("a promotion in version 3", () ->
    orders.updateSchema().updateColumn("paid", Types.TimestampType.withoutZone()).commit());

// * Version 2 has no initial defaults. There, add a new column as optional.
// * What the spec allows, a library may not yet do: ours refuses that promotion. Version 3 also has
// new types, such as `variant` for JSON-like values and timestamps in nanoseconds. Ask of each
// engine which features it supports, and not only which version.
// * A vector hides rows as a delete file does. They stay in storage until their file is rewritten.
// * Row ids are unique, with gaps, and say nothing of order in time. They last only as long as every
// writer carries them along. An upsert by equality delete never reads the old row, so it cannot.
// * A deleted row has no lineage to show. To find those, compare the ids of two snapshots.
// * An initial default stands in for a column that a file lacks. It does not replace a stored null.

// == Summary
//
// You can now upgrade a table, and know to upgrade its readers and writers first. You can cancel a
// row with a deletion vector that keeps the earlier deletes, move a row without losing its id, and
// add a required column with a default. The next lesson gives you a place to check a commit before
// its readers get it.
//
// [reflect]
// ====
// A nightly Java job merges small files: it reads their rows, writes them to one file, and commits a
// rewrite. After the upgrade it runs without an error, and the totals are right. But each morning
// the auditors see thousands of changed orders. Why, and what would you change?
//
// The job writes only the table's own columns, so each row that it moves inherits a new id and the
// sequence number of the rewrite. Nothing checks lineage at a commit. The job should read `_row_id`
// and `_last_updated_sequence_number`, and store both as they are, since it changes no row.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#format-versioning[format versions],
// https://iceberg.apache.org/spec/#deletion-vectors[deletion vectors],
// https://iceberg.apache.org/spec/#row-lineage[row lineage] and
// https://iceberg.apache.org/spec/#default-values[default values] in the spec.
