// = Changing the columns
// :part: What a table is
// :summary: Add, rename, drop and widen columns without rewriting a file, thanks to field ids.
//
// The last lesson changed a table's rows, and it had to write a new file to remove just one. Sooner
// or later the columns change too, which is called *schema evolution*. If that also meant new
// files, renaming a column in ten years of orders would take all weekend. How can the columns
// change while the files stay as they are?
//
// A reader has to match the table's columns to those in each file. CSV matches them by position, so
// dropping one shifts all the rest. A folder of Parquet files usually matches them by name, so a
// rename loses the old values. Iceberg does what a payroll does with people. You get a staff number
// on your first day. You keep it if you change your name, and when you leave, it is never given to
// anyone else, not even to a newcomer with the same name.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import workbook.kit.*;

// [#field-ids]
// == Every column has a number
//
// A column's staff number is the *field id* of lesson 1. Here are the ids in the table of kiosks.
// Below them is what its one data file says about itself, read with Parquet's own library and no
// Iceberg at all.

var catalog = Scratch.catalog();
Table stores = catalog.loadTable(Shop.createStores(catalog));
long firstSnapshot = stores.currentSnapshot().snapshotId();

void showInside(DataFile file) throws IOException {
  var input = new LocalInputFile(NioFileIO.path(file.location()));
  try (var parquet = ParquetFileReader.open(input)) {
    System.out.println("\ninside " + Show.name(file.location()));
    for (var column : parquet.getFileMetaData().getSchema().getFields()) {
      System.out.println("  " + column);
    }
  }
}

DataFile firstFile = Rows.files(stores).get(0);
Show.schema(stores.schema());
showInside(firstFile);

// The number after each `=` is the field id, which the writer stored in the file. The names are
// there too, but Iceberg does not go by them: *data files know their columns by id alone*. For each
// column of the table, a reader looks for that id in the file. The rest of this lesson follows from
// that.
//
// The table hands out the ids, and does so afresh when it is created. So always write files with
// `table.schema()`, and never with a `Schema` of your own that merely has the same names.

// [#add]
// == Add columns
//
// We want each kiosk's phone number, and its takings so far. `updateSchema()` collects any number
// of changes, and `commit()` makes them all in one swap of the pointer. Then a fourth kiosk opens,
// and its row has values for the new columns. `Rows.of` makes a row from values in column order.

var text = Types.StringType.get();
stores.updateSchema().
    addColumn("phone", text).
    addColumn("takings_cents", Types.IntegerType.get()).
    commit();

Show.columns("after the change", stores.schema());
Show.snapshots(stores);

Record airport = Rows.of(stores.schema(), 4, "Airport", "Faro", "555-0104", 90_000);
long withAirport = Rows.append(stores, "airport", List.of(airport));
System.out.println();
Show.rows(stores);

// The change made a new *schema*, with a number of its own, in a new metadata file. It made no
// snapshot, as the set of data files was the same as before.
//
// The table now has two files with different columns, and one scan reads both. The new columns got
// the next free ids, 4 and 5. The first file has no such ids, so the reader fills in `null`.

// [#rename]
// == Rename a column
//
// The next kiosk will not be in a city, so `city` is to become `town`.
//
// [predict]
// ====
// Both data files were written with a column called `city`. What does `town` hold after the rename?
//
// * [ ] Nulls, until the files are rewritten.
// * [x] The old values, although the files still say `city`.
// * [ ] The old values, because the commit updates the name in each file.
//
// The rename changes the label of field 3 in the metadata, and nothing else. The reader asks each
// file for field 3, as it did before.
// ====

stores.updateSchema().renameColumn("city", "town").commit();

Show.rows(stores);
showInside(firstFile);

// The table says `town`, the file says `city`, and both mean field 3. Order works the same way:
// `moveFirst`, `moveBefore` and `moveAfter` change where a column is shown, and keep its id.

// [#drop-and-add]
// == Drop a column, and add it again
//
// The phone numbers turn out to be the staff's private ones, so the column is dropped. Months
// later, the kiosks get phones of their own, and someone adds a column `phone`.
//
// [predict]
// ====
// The Airport's file still holds the private number, under the name `phone`. What happens?
//
// * [ ] The private number shows up again.
// * [ ] Iceberg refuses, as that name has been used before.
// * [x] The new column is null in every row.
//
// The metadata remembers the highest id that it ever gave out, and a new column always gets a
// higher one. This is the newcomer with the same name: no file has a value for it.
// ====

stores.updateSchema().deleteColumn("phone").commit();
stores.updateSchema().addColumn("phone", text).commit();

Show.schema(stores.schema());
System.out.println();
Show.rows(stores);

// Id 4 is missing from the list, and `phone` is now field 6. A reader that matched by name would
// have published the private number. It also follows that dropping and adding is *not* a way to
// rename a column or to change its type: the values stay behind with the old id.

// [#widen]
// == Widen a type
//
// An `int` was a poor choice for the takings, since in cents it ends at about 21 million euros.
// `updateColumn` changes a column's type and keeps its id. We try `long`, then `int` again, then
// `string`, and then add a kiosk whose takings need the room.

for (var type : List.of(Types.LongType.get(), Types.IntegerType.get(), text)) {
  Show.outcome("to " + type, () ->
      stores.updateSchema().updateColumn("takings_cents", type).commit());
}

Record beach = Rows.of(stores.schema(), 5, "Beach", "Sagres", 3_000_000_000L, "555-0105");
long withBeach = Rows.append(stores, "beach", List.of(beach));
System.out.println();
Show.rows(stores);

// The Airport's file holds a 32-bit number, and the reader widens it on the way out. Since no file
// is rewritten, Iceberg allows only a few changes, under which every old value keeps its meaning.
// The spec calls them *type promotions*: `int` to `long`, `float` to `double`, and a `decimal` to
// one with more digits and the same scale. For any other, add a new column and fill it yourself.

// [#old-snapshots]
// == Old snapshots keep their columns
//
// After all these changes the table has three data files, each written once, and no two with the
// same columns.
//
// picture::tree[table=shop.stores,title="Five schema changes, and no file was rewritten"]
//
// What does time travel make of that? The metadata file keeps the earlier schemas, and each
// snapshot notes which one was current when it was committed.

for (long id : List.of(firstSnapshot, withAirport, withBeach)) {
  Show.columns("" + id, stores.schemas().get(stores.snapshot(id).schemaId()));
}
System.out.println();
Show.rows(IcebergGenerics.read(stores).useSnapshot(withAirport).build());

// A read of a snapshot uses *that snapshot's schema*, so an old report runs as it did then. The
// column is `city` again, and code that looks back must ask for it by that name. The private number
// is back, too. Dropping a column hides its values from the current schema, and erases nothing.

// [#required]
// == A first mistake: adding a required column
//
// Every kiosk has an owner, so it seems right to add `owner` as a *required* column, which is
// Iceberg's `NOT NULL`. Iceberg objects. A search turns up `allowIncompatibleChanges()`, which
// makes the objection go away.

Show.outcome("add", () ->
    stores.updateSchema().addRequiredColumn("owner", text).commit());
Show.outcome("insist", () -> stores.updateSchema().
    allowIncompatibleChanges().addRequiredColumn("owner", text).commit());
Show.outcome("read", () -> Rows.read(stores));

// The objection was right. No file has the new id, and a required column may not be filled with
// `null`, so the commit went through and the table can no longer be read. The error turns up in
// some reader's log, far from the change that caused it. Luckily the files are unharmed, and the
// mend is one more change of metadata.

stores.updateSchema().makeColumnOptional("owner").commit();
Show.outcome("read again", () -> Rows.read(stores));

// Add new columns as optional. If one must be required, first rewrite the files so that every row
// has a value, and only then call `requireColumn`. That needs `allowIncompatibleChanges()` as well,
// since Iceberg takes your word and checks no rows. Lesson 20 shows a newer way, with a default
// value.

// [#rollback]
// == A second mistake: rolling back to get a column back
//
// Someone drops `town` by accident. You remember the last lesson, and roll back to a snapshot from
// a time when the column was there.
//
// [predict]
// ====
// We roll back to the Airport's snapshot, in which field 3 was called `city`. What does a plain
// read of the table show?
//
// * [x] Four kiosks, with neither `city` nor `town`.
// * [ ] Four kiosks, with `city`, just as time travel showed them.
// * [ ] Five kiosks, with `town`, as before the accident.
//
// The metadata has a current snapshot and a current schema, and they are two separate settings. A
// rollback moves the first. A plain read takes its columns from the second.
// ====

stores.updateSchema().deleteColumn("town").commit();
stores.manageSnapshots().rollbackTo(withAirport).commit();
Show.rows(stores);

// That made things worse: the column is still gone, and now the Beach is gone too. The sign that
// you are in this case is that the accident is nowhere in the list of snapshots. It never made one.

// [#recover]
// == The mend: copy the values from the past
//
// First we undo the rollback. Adding `town` again gives us an empty column with a new id, and
// `UpdateSchema` has no way to ask for the old one. But time travel can still read the old values.
// So we read the last snapshot that had them, and write its rows out again. `Rows.write` matches
// values to the table's columns by name, and so stores them under the new id.

stores.manageSnapshots().setCurrentSnapshot(withBeach).commit();
stores.updateSchema().addColumn("town", text).moveAfter("town", "name").commit();

var oldRows = Rows.read(IcebergGenerics.read(stores).useSnapshot(withBeach).build());
OverwriteFiles restore = stores.newOverwrite();
Rows.files(stores).forEach(restore::deleteFile);
restore.addFile(Rows.write(stores, "restored", oldRows)).commit();

Show.rows(stores);
System.out.println("\ntown is now field " + stores.schema().findField("town").fieldId());

// All five kiosks have their towns again. It took the only rewrite in this lesson, and it was this
// simple only because nobody had written since the accident. Newer rows would have to be kept too.
// A drop takes an instant, and undoing it costs a copy of the table.

// [#limits]
// == Where the guarantee ends
//
// * Ids protect the data, and not your queries. SQL that says `city` fails after the rename, so
// tell the table's readers first.
// * A program that opens the Parquet files without Iceberg sees the old names and the dropped
// columns.
// * A file that was written without Iceberg may have no ids, and then none of this protects it. As
// lesson 3 showed, not every reader honours a name mapping.
// * A dropped column's values stay in storage until the files are rewritten and the old snapshots
// are expired. Until then you can recover them, and others can read them.
// * The promotions above are those of version 2 of the table format, which these tables use.
// Version 3 adds a few, such as `date` to `timestamp`, but lesson 20 shows that the Java library
// does not yet accept that one.

// == Summary
//
// You can now add, rename, drop and widen columns, say what each old file will give for them, and
// recover from a required column or a wrong drop. That completes what a table is: files that never
// change, metadata that gives them meaning, and one pointer. So far you have had it to yourself. In
// the next lesson, others read it while you write.
//
// [reflect]
// ====
// A table has the columns `billing_city` and `delivery_city`. You swap their names with a few
// renames. What do the old rows show, and what would a reader that matches by name show?
//
// Each id keeps its values and gets the other name. So what old rows had under `billing_city` now
// appears under `delivery_city`, and the other way round, in old files and new ones alike. A reader
// that matches by name would see no swap in the old files, and would see it in the new ones. It
// would mix the two meanings in one column, and raise no error.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#schema-evolution[schema evolution] and
// https://iceberg.apache.org/spec/#column-projection[column projection] in the spec, and
// https://iceberg.apache.org/docs/latest/evolution/#correctness[what evolution guarantees] in the
// docs.
