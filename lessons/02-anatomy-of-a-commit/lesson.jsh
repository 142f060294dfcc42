// = Anatomy of a commit
// :part: What a table is
// :summary: Open every file between the catalog and the rows, and swap the pointer yourself.
//
// In the last lesson, one call to `commit()` made three files appear, and an empty table had rows.
// What is in those files, and at which instant did the table change? This is worth twenty minutes,
// because nearly all else in Iceberg follows from it: reading the past, surviving a crash, and
// letting two programs write at once. It is also what you will look at when a table misbehaves.
//
// If you know how Git stores a project, the plan will be familiar. A branch is a tiny pointer to a
// commit, which leads through trees to the contents of files. None of those is ever edited. A new
// commit adds a few objects, shares the rest with the old one, and moves the pointer.
//
// We will walk down from the pointer to the rows, as a reader does. Then we will watch a writer
// build the same path from the bottom up.

import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.sql.*;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.types.*;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import workbook.kit.*;

// [#one-commit]
// == A table with one commit
//
// The kit creates `shop.orders`, which has a row for each sale, with money in whole cents. We
// append the orders of January. `Show.files` lists files in the order in which they were written.

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog));
Rows.append(orders, "2026-01", Shop.orders("2026-01"));

Show.rows(orders);
System.out.println();
Show.files(orders);

// The first file is from when the table was created, and the second has the rows. The commit wrote
// the last three.

// [#pointer]
// == The catalog: one row
//
// A reader knows only the name `shop.orders`, so it starts at the catalog. Here is all that the
// catalog knows about the table.

Show.sql("SELECT * FROM iceberg_tables");

// No columns, no list of files, no rows. `metadata_location` is the table's *pointer*: the location
// of its current metadata file. It has moved once, from the file numbered `00000` to `00001`.

// [#metadata-file]
// == The metadata file: what the table is
//
// The *metadata file* is plain JSON, so any JSON library can open it. In Java you get its location
// from the table's `operations()`, the layer that talks to the catalog. The file is long, and we
// keep only the fields that matter today.

String pointerOf(Table table) {
  return ((HasTableOperations) table).operations().current().metadataFileLocation();
}

String january = pointerOf(orders);
var json = (ObjectNode) new ObjectMapper().readTree(NioFileIO.path(january).toFile());

json.retain("format-version", "location", "current-snapshot-id", "snapshots");
json.withObject("/snapshots/0/summary").retain("operation", "total-records");
System.out.println(json.toPrettyString());

// `snapshots` lists the versions of the table's contents, and `current-snapshot-id` says which one
// to read. A snapshot's id is a random number. Its *sequence number* counts up, and gives the
// order. Its *summary* says what the commit did, and keeps running totals. `format-version` is the
// edition of Iceberg's rules that the table follows. Among the fields that we left out are the
// schema and the table's settings.
//
// There is still no data file in sight. The snapshot names just one file, its `manifest-list`.

// [#manifest-list]
// == The manifest list: what is in a snapshot
//
// A large table has millions of data files, too many to list again at each commit. So the list has
// two levels. A *manifest* lists some data files, and a snapshot's *manifest list* lists its
// manifests. Both are in *Avro*, a compact binary format that stores row after row.
// `allManifests` opens the manifest list.

Snapshot first = orders.currentSnapshot();
List<ManifestFile> manifests = first.allManifests(orders.io());

System.out.println("In " + Show.name(first.manifestListLocation()) + ":");
for (ManifestFile manifest : manifests) {
  System.out.println("  manifest     " + Show.name(manifest.path()));
  System.out.println("  added by     " + manifest.snapshotId());
  System.out.println("  added files  " + manifest.addedFilesCount());
  System.out.println("  added rows   " + manifest.addedRowsCount());
}

// One commit, one manifest. The entry says where the manifest is, and sums up what is in it.

// [#manifest]
// == The manifest: which data files
//
// Each entry of a manifest is a `DataFile`, the description that your writer handed to the append
// in lesson 1. It includes *bounds*: the lowest and the highest value of each column in that file.
// They are kept as bytes under the column's field id. We decode those of `amount_cents`.

var amount = orders.schema().findField("amount_cents");

try (var entries = ManifestFiles.read(manifests.get(0), orders.io(), orders.specs())) {
  for (DataFile file : entries) {
    long low = Conversions.fromByteBuffer(
        amount.type(), file.lowerBounds().get(amount.fieldId()));
    long high = Conversions.fromByteBuffer(
        amount.type(), file.upperBounds().get(amount.fieldId()));
    System.out.println(file.location());
    System.out.println(file.format() + ", " + file.recordCount() + " rows");
    System.out.println("amount_cents from " + low + " to " + high);
  }
}

// Compare the bounds with the rows in the first step. A query for amounts above the upper bound can
// skip this file without opening it. Lesson 18 builds on that.

// [#data-file]
// == The data file: the rows
//
// At the bottom is an ordinary Parquet file. To prove it, we open it with Parquet's own library,
// which knows nothing of Iceberg, and print what the *footer* at the end of the file says.

Path parquet = NioFileIO.path(orders.location() + "/data/2026-01.parquet");

try (var reader = ParquetFileReader.open(new LocalInputFile(parquet))) {
  System.out.print(reader.getFileMetaData().getSchema());
  System.out.println(reader.getRecordCount() + " rows");
}

// The number after each `=` is the field id. The file does not say which table or snapshot it
// belongs to. All references run downwards: pointer, metadata file, manifest list, manifest, data.

// [#second-commit]
// == Watch a second commit
//
// Now we append February, and spy on it. The kit's catalog can call us each time a file has been
// written. At each of those moments, a reader on another connection loads the table and counts.
//
// [predict]
// ====
// With the data file, that makes four new files. When does the reader first see February's orders?
//
// * [ ] As soon as the manifest is written, since it names the data file.
// * [ ] As soon as the new metadata file is written, since it has the highest number.
// * [x] Only after all four are written, when the catalog's row changes.
//
// A reader starts at the pointer and follows references. Until the pointer moves, nothing that it
// can reach refers to any new file. It does not search the folder for a higher number.
// ====

var readersCatalog = Scratch.catalog("Reader");
List<List<Object>> seen = new CopyOnWriteArrayList<>();

int rowsNow() {
  return Rows.read(readersCatalog.loadTable(Shop.ORDERS)).size();
}

catalog.afterWrite(file -> seen.add(List.of("wrote " + Show.name(file), rowsNow())));
orders.newAppend().
    appendFile(Rows.write(orders, "2026-02", Shop.orders("2026-02"))).
    commit();
catalog.clearHooks();

seen.add(List.of("commit() returned", rowsNow()));
Show.grid(List.of("the writer", "rows that a reader sees"), seen);

// The writer works from the bottom up, so that each file refers only to files that are complete.
// However long that takes, it is all preparation, and the table changes in one step at the end.

// [#shared]
// == What the two snapshots share
//
// [predict]
// ====
// The table now has two data files. What became of January's manifest?
//
// * [x] It is untouched, and the new manifest list names it beside a new manifest.
// * [ ] February's file was added to the end of it.
// * [ ] It was deleted, and one new manifest lists both files.
//
// Iceberg never changes a file once it is written. The new snapshot reuses what it can.
// ====

for (Snapshot snapshot : orders.snapshots()) {
  System.out.println(snapshot.snapshotId() + ", parent " + snapshot.parentId());
  for (ManifestFile manifest : snapshot.allManifests(orders.io())) {
    System.out.println("  " + Show.name(manifest.path()));
  }
}

// One manifest appears under both. Each snapshot describes the whole table, not a difference from
// its *parent*, the snapshot before it. Yet the append wrote very little, because January is only
// referred to. And the first snapshot is still complete, which is how lesson 4 will read the past.
//
// picture::tree[table=shop.orders,title="After two commits: January's manifest is reused"]

// [#swap]
// == The swap, by hand
//
// The step at the end is called the *swap*, and for `JdbcCatalog` it is one SQL statement. Here it
// is, less one condition that tells tables from views. Look at the last line of the `WHERE` clause:
// the pointer moves only if it is still where the writer found it.

int swap(String loaded, String next) throws SQLException {
  try (var database = DriverManager.getConnection(Scratch.jdbcUri());
      var update = database.prepareStatement("""
          UPDATE iceberg_tables
          SET    metadata_location = ?, previous_metadata_location = ?
          WHERE  catalog_name = ? AND table_namespace = 'shop' AND table_name = 'orders'
          AND    metadata_location = ?""")) {
    update.setString(1, next);
    update.setString(2, loaded);
    update.setString(3, Scratch.CATALOG_NAME);
    update.setString(4, loaded);
    return update.executeUpdate();
  }
}

// If that row really is all that decides, we can undo February's commit and make it again without
// touching a file. Do this only to a table that you can throw away. In between, we try a swap that
// expects the pointer where it no longer is.

String february = pointerOf(orders);

Show.grid(List.of("swap", "catalog rows changed", "orders"), List.of(
    List.of("February to January", swap(february, january), rowsNow()),
    List.of("the same again", swap(february, january), rowsNow()),
    List.of("January to February", swap(january, february), rowsNow())));

// February vanished and came back, whole each time. The swap in the middle matched no row, and so
// changed nothing. That count of zero is how a writer learns that someone else has committed
// first, and lesson 7 is about what happens next.

// [#copied-folder]
// == The mistake: copying a table's folder
//
// If a table is only files, a copy of its folder should be a backup. We try it with the table of
// kiosks. `registerTable` adds a row to the catalog for a metadata file that exists already, here
// the one in the copy. (The kit's `Rows.files` lists a table's current data files.)

Table stores = catalog.loadTable(Shop.createStores(catalog));
Path original = NioFileIO.path(stores.location());
Path backup = Scratch.folder().resolve("backup");

try (var paths = Files.walk(original)) {
  for (Path path : paths.toList()) {
    Files.copy(path, backup.resolve(original.relativize(path)));
  }
}

var copyId = TableIdentifier.of("shop", "stores_copy");
catalog.registerTable(
    copyId, NioFileIO.location(backup) + "/metadata/" + Show.name(pointerOf(stores)));

Table copy = catalog.loadTable(copyId);
System.out.println(Rows.read(copy).size() + " kiosks in the copy\n");
System.out.println("metadata  " + pointerOf(copy));
System.out.println("location  " + copy.location());
System.out.println("data      " + Rows.files(copy).get(0).location());

// The copy reads well, so it would pass a quick test. But only its metadata file comes from
// `backup`. Every reference that we followed today was a full location, and copying a file does not
// change what is written in it. That is how you spot this mistake: the table's `location()` is not
// the folder that you put it in.

// [#original-lost]
// == The day you need the backup
//
// We lose the original folder, and then restore the backup to the place where the original was.

Files.move(original, Scratch.folder().resolve("lost"));
Show.outcome("the copy", () -> Rows.read(catalog.loadTable(copyId)));

catalog.dropTable(copyId, false);
Files.move(backup, original);
Show.outcome("restored", () -> Rows.read(catalog.loadTable(Shop.STORES)));

// The copy failed at the first reference, although it had every file. A copied folder is a backup
// only if it goes back to the same location, and you need to know the pointer too. To have the
// table in another place, create a table there and write the rows to it, or use a tool that
// rewrites the references, such as Spark's `rewrite_table_path`.
//
// The `false` in `dropTable` means "remove the catalog's row, and leave the files". Without it,
// dropping the copy also deletes the files that it refers to, and those are the original's.

// [#limits]
// == Where the guarantee ends
//
// * Iceberg never changes a file, but it cannot stop you. Delete or overwrite one by hand, and you
// damage every snapshot that refers to it.
// * The number in a metadata file's name proves nothing. We saw `00002` in the folder while the
// table was still at `00001`. Only the catalog knows which is current.
// * An append does not always add exactly one manifest. When many small ones have piled up, it
// merges them into a new file, and older snapshots keep the old ones.
// * Every commit leaves metadata behind, and by default it stays. Lesson 23 tidies up.

// == Summary
//
// You can now follow a table from its name to its rows, and say what each file on the way is for.
// A commit writes new files from the bottom up, reuses the old ones, and ends with one conditional
// update of one row. Next, we put that to work on a pile of monthly files.
//
// [reflect]
// ====
// A commit adds a thousand data files, and the storage has no way to write several files as one
// step. Why does no reader ever see only five hundred of them?
//
// Readers find data files only by following references from the pointer. The thousand files, their
// manifests, the manifest list and the metadata file are all written while nothing leads to them.
// Then one update of one row moves the pointer. A reader that looks before it finds none of the
// files, and one that looks after it finds them all.
// ====
//
// In Iceberg's own words: https://iceberg.apache.org/spec/#table-metadata[table metadata],
// https://iceberg.apache.org/spec/#manifest-lists[manifest lists],
// https://iceberg.apache.org/spec/#manifests[manifests] and
// https://iceberg.apache.org/spec/#metastore-tables[commits through a catalog] in the spec.
