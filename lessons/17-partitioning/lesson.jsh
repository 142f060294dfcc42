// = A box for every month
// :part: Tables that grow and change
// :summary: Split a table by month without a month column, then change your mind and rewrite nothing.
//
// You have chosen a catalog, and commits are safe. Now the shop does what shops do: it grows. Almost
// every job wants one stretch of time, such as February's takings or yesterday's orders. So far that
// went well, because we happened to load one file a month. Nothing in the table said that it must be
// so, and one careless load could mix a year into every file.
//
// Before there were computers, the Harbour kiosk kept its receipts in shoeboxes, with the month
// written on each lid. The accountant took down one box and left the others on the shelf. This
// lesson gives the table such boxes. Keep two questions in mind. What if a lid is labelled wrongly?
// And when a month no longer fits in a box, must somebody sort all the old receipts again?

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.expressions.*;
import workbook.kit.*;

var catalog = Scratch.catalog("Loader");
catalog.createNamespace(Namespace.of("shop"));

// [#spec]
// == Write down the rule
//
// A *partition* is a group of rows that are kept in files of their own: one box. The rule that puts
// each row in its partition is the table's *partition spec*. You give it when you create the table.

PartitionSpec byMonth = PartitionSpec.builderFor(Shop.ORDERS_SCHEMA).
    month("ordered_at").
    build();
Table orders = catalog.createTable(Shop.ORDERS, Shop.ORDERS_SCHEMA, byMonth);

System.out.println("spec " + orders.spec().specId() + ": " + orders.spec());
Show.columns("orders", orders.schema());

// The spec has one field, named `ordered_at_month`, with an id of its own, 1000. Read `month(3)` as
// "the month of the column with field id 3". The function is called a *transform*, and there are
// only a few:
//
// `year`, `month`, `day`, `hour`:: The period that a time falls in.
// `identity`:: The value itself. It suits a column with few values, such as a city.
// `bucket[N]`:: One of N groups, picked by a hash. It suits a column with very many values.
// `truncate[W]`:: The first W characters of a text, or a number rounded down to a multiple of W.
//
// Now look at the schema. It has the same five columns as ever, and no month among them. That is
// why this is called *hidden partitioning*. In older table formats you would add a `month` column,
// fill it in yourself, and ask everybody to remember it in every query.

// [#key]
// == Which box does an order go in?
//
// An engine such as Spark works that out as it writes. With the Java API you are the engine. A
// `PartitionKey` holds one value for each field of the spec, and `partition(row)` fills it in from a
// row. The obvious call does not work.

Record order = Shop.order(101, 1, "2026-01-03T08:15", "espresso", 250);

Show.outcome(() -> new PartitionKey(orders.spec(), orders.schema()).partition(order));

// The message puzzles everyone once, as nobody passed a `Long`. That is the complaint. A `Record`
// holds a time as a `LocalDateTime`, while Iceberg computes with microseconds since 1970. An
// `InternalRecordWrapper` shows a record in that inner form. Code without it works on text and
// number columns, and fails on the day that somebody partitions by time.

PartitionKey keyOf(Table table, Record row) {
  var key = new PartitionKey(table.spec(), table.schema());
  key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
  return key;
}

PartitionKey january = keyOf(orders, order);
System.out.println(january + " is " + january.toPath());

// The value is 672, the number of months from January 1970 to January 2026. So `month` does not mean
// "month of the year", and next January gets a box of its own.

// [#load]
// == One file, one partition
//
// A partition can have many files, but a file belongs to exactly one partition. So a load has to
// split its rows by key first. The writer is that of lesson 3. Where we passed `null` then, we now
// pass the key.

int filesWritten = 0;

DataFile write(Table table, PartitionKey key, List<Record> rows) throws IOException {
  String name = "part-" + ++filesWritten + ".parquet";
  String location = table.locationProvider().newDataLocation(table.spec(), key, name);
  var out = EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
  var writer = new GenericFileWriterFactory.Builder(table).build().
      newDataWriter(out, table.spec(), key);
  try (writer) {
    writer.write(rows);
  }
  return writer.toDataFile();
}

List<DataFile> writeAll(Table table, List<Record> rows) throws IOException {
  var boxes = new LinkedHashMap<PartitionKey, List<Record>>();
  for (Record row : rows) {
    boxes.computeIfAbsent(keyOf(table, row), key -> new ArrayList<>()).add(row);
  }
  var files = new ArrayList<DataFile>();
  for (var box : boxes.entrySet()) {
    files.add(write(table, box.getKey(), box.getValue()));
  }
  return files;
}

// The first batch holds two months of orders. It becomes two files and one commit.

var batch = new ArrayList<>(Shop.orders("2026-01"));
batch.addAll(Shop.orders("2026-02"));

AppendFiles load = orders.newAppend();
writeAll(orders, batch).forEach(load::appendFile);
load.commit();

Rows.files(orders).forEach(file -> System.out.println(file.location()));

// Each file lies in a folder that is named after its partition. That is a courtesy to people. As in
// lesson 1, no reader lists a folder. The label that counts is in the file's entry in the manifest.
//
// picture::tree[table=shop.orders,title="One commit, and a file for each month"]
//
// Note that `keyOf` makes a new key for each row. `partition(row)` changes a key in place, so one
// shared key in that map would end up naming the last row's partition for every file. (The kit's
// `Rows.writeAll` and `Rows.append` do the same splitting, and later lessons use them.)

// [#hidden]
// == Use the boxes without naming them
//
// The accountant asks for the orders from 15 February on. She has never heard of the spec, and
// filters on the column that she knows. The kit's `Show.plan` calls `planFiles()` on a scan, and
// lists the files that came back beside those that did not. To leave a file out is to *prune* it.

var lateFebruary = Expressions.greaterThanOrEqual("ordered_at", "2026-02-15T00:00:00");

Show.plan(orders.newScan().filter(lateFebruary));
System.out.println();
Show.rows(IcebergGenerics.read(orders).where(lateFebruary).build());

// Iceberg put her time through the same transform, and got "month 2026-02 or later". January's box
// stayed on the shelf. Lesson 18 follows that reasoning step by step.
//
// Writers gain something too. Now and then the tills send a whole month again, with corrections.
// `newReplacePartitions()` is an overwrite that needs no filter: it empties each partition that
// your new files fall in, and puts them in its place.

void sendAgain(String month) throws IOException {
  ReplacePartitions replace = orders.newReplacePartitions();
  writeAll(orders, Shop.orders(month)).forEach(replace::addFile);
  replace.commit();
}

sendAgain("2026-02");
System.out.println(Rows.read(orders).size() + " orders");

// Eight orders before, and eight after. Remember this little job, as we will run it again.

// [#empty-key]
// == The mistake: a lid with no label
//
// A colleague partitions the table of kiosks by city. His loader makes a `PartitionKey`, as the
// writer demands one, but never calls `partition(row)` on it.
//
// [predict]
// ====
// The rows that he writes to the Parquet file have their cities, Lisbon and Porto. What does a
// reader get?
//
// * [ ] Nothing, as the commit is refused.
// * [ ] The kiosks with their cities. A wrong label only makes queries slower.
// * [x] The kiosks, with `null` for every city.
//
// Neither the writer nor the commit compares the label with the rows. And with an `identity`
// transform the label _is_ the column's value, the same for the whole file. So the reader saves
// itself the work of decoding that column, and copies the label into every row.
// ====

Table stores = catalog.createTable(Shop.STORES, Shop.STORES_SCHEMA,
    PartitionSpec.builderFor(Shop.STORES_SCHEMA).identity("city").build());

var neverFilled = new PartitionKey(stores.spec(), stores.schema());
DataFile unlabelled = write(stores, neverFilled, Shop.stores());
stores.newAppend().appendFile(unlabelled).commit();

Show.rows(stores);
System.out.println("label: " + stores.spec().partitionToPath(unlabelled.partition()));

// Here you can at least see the damage. With `month` it is quieter. The times read correctly, and a
// total over the whole table is right, but a query for February skips the file and comes out short.
// In both cases the sign is a partition called `null` that should not exist. The mend is to exchange
// the file for ones that are split and labelled properly.

OverwriteFiles mend = stores.newOverwrite().deleteFile(unlabelled);
writeAll(stores, Shop.stores()).forEach(mend::addFile);
mend.commit();

Show.rows(stores);

// [#evolve]
// == The month outgrows its box
//
// Spring comes, and business is good. Most reports now ask about a single day, and have to go
// through a month to find it. We want a box for each day. To change the spec of a table that
// already has data is called *partition evolution*.
//
// [predict]
// ====
// January and February are one file each, with orders from four days in each. How many data files
// does the table have after this commit?
//
// * [x] Two, the same as before.
// * [ ] Eight, one for each day that has an order.
// * [ ] It does not come to that. Only an empty table can change its spec.
//
// Like a schema change, this writes one metadata file and nothing else. It opens no data
// file, however many there are. The new spec is a rule for the files that are written from now on.
// ====

void showPartitions(Table table) {
  Show.grid(List.of("spec", "partition", "file", "rows"), Rows.files(table).stream().
      map(file -> List.of(
          file.specId(),
          table.specs().get(file.specId()).partitionToPath(file.partition()),
          Show.name(file.location()),
          file.recordCount())).
      sorted(Comparator.comparing(row -> row.toString())).toList());
}

orders.updateSpec().
    removeField("ordered_at_month").
    addField(Expressions.day("ordered_at")).
    commit();

System.out.println("spec " + orders.spec().specId() + ": " + orders.spec());
showPartitions(orders);

// The table's spec is now number 1, and both files still say 0. The table keeps its old specs in
// `specs()`, and each manifest notes the one that its files were written under. So to make sense of
// a file's label, look up that file's spec, as `showPartitions` does. `table.spec()` is only the
// default for writers.
//
// picture::tree[table=shop.orders,title="A new metadata file, over the same snapshot and files"]

// [#two-specs]
// == Old boxes and new on one shelf
//
// March arrives. The loader is unchanged, since it asks the table for the spec. The accountant's
// filter is unchanged as well.

AppendFiles march = orders.newAppend();
writeAll(orders, Shop.orders("2026-03")).forEach(march::appendFile);
march.commit();

Show.plan(orders.newScan().filter(lateFebruary));

// Her scan reads one monthly file and four daily ones. Iceberg translates the filter once for each
// spec: to months for the old manifests, and to days for the new. This is the real reward for hiding
// the partitions. No query names them, so no query breaks when they change.
//
// picture::plan[title="One filter, and a manifest for each spec"]
//
// You can see the price too. Four orders became four files, and each load writes at least one file
// for every partition that it touches. Opening a file costs time however little it holds. So pick
// the coarsest spec that serves your usual filter, with partitions of hundreds of megabytes or more.
// A table as small as ours needs none at all.

// [#replace]
// == The tills send February again
//
// [predict]
// ====
// The table has twelve orders, four of them in February. We run the job that replaced February so
// neatly before. How many orders are there afterwards?
//
// * [ ] Twelve. February is replaced, as it was last time.
// * [ ] Four. With a new spec, all that was there is replaced.
// * [x] Sixteen. February is there twice.
//
// The job replaces the partitions that its new files fall in, and those are now four _days_ of spec
// 1. They were empty. The old file is in a _month_ of spec 0, which is another partition, even
// though it covers the same time.
// ====

sendAgain("2026-02");

System.out.println(Rows.read(orders).size() + " orders");
showPartitions(orders);

// Nothing failed. You spot it as the same period under two specs, or when the takings look too good.
// The job's fault is that it speaks of partitions, and those have changed. Say which _rows_ you mean
// instead. A filter is translated for each spec, so it finds the monthly file and the daily ones.

var february = Expressions.and(
    Expressions.greaterThanOrEqual("ordered_at", "2026-02-01T00:00:00"),
    Expressions.lessThan("ordered_at", "2026-03-01T00:00:00"));

OverwriteFiles again = orders.newOverwrite().overwriteByRowFilter(february);
writeAll(orders, Shop.orders("2026-02")).forEach(again::addFile);
again.commit();

System.out.println(Rows.read(orders).size() + " orders");
showPartitions(orders);

// Twelve again, and February now lies in daily files. That is the only way that old data gets a new
// spec: somebody writes it again. January can stay as it is for ever. If other writers are about,
// such an overwrite needs the validation of lesson 9.

// [#race]
// == Changing the spec while the loader runs
//
// Alice wants each day split by kiosk as well. The loader has just written a file for April, and a
// hook commits it right before her swap.

var alicesCatalog = Scratch.catalog("Alice");
Table alice = alicesCatalog.loadTable(Shop.ORDERS);
List<DataFile> april = writeAll(orders, Shop.orders("2026-04", 2));

alicesCatalog.beforeSwap(1, n -> orders.newAppend().appendFile(april.get(0)).commit());
Show.outcome("Alice", () -> alice.updateSpec().addField("store_id").commit());

// One attempt, and no second. An append would have tried again, as you saw in lesson 8. A change of
// spec, like a change of schema, is never retried for you. Alice does what Bob did in lesson 7:
// reload, rebuild, commit. Meanwhile the loader still holds its second file, which was written under
// the spec that she is replacing.

alice.refresh();
Show.outcome("Alice", () -> alice.updateSpec().addField("store_id").commit());
Show.outcome("Loader", () -> orders.newAppend().appendFile(april.get(1)).commit());

System.out.println("the table has spec " + orders.spec().specId()
    + ", and the file has spec " + april.get(1).specId());

// The loader's commit is accepted, since a file may use any spec that the table knows. So nobody has
// to stop the loaders for a change of spec. It also means that a job with a stale handle can add
// files in the old layout after the change.
//
// picture::race[title="The change of spec loses once, and the late file is accepted"]

// [#limits]
// == Where the guarantee ends
//
// * A query's result does not depend on the spec, _provided that every label is true_. The writer
// answers for that. Nothing checks it.
// * A new spec does nothing for old data. A query for one day of January still opens the whole month.
// * The partitions are hidden from queries, but not from code that works on partitions. Look for
// `newReplacePartitions()`, which Spark calls a dynamic overwrite, before you change a spec.
// * On this catalog any commit defeats a change of spec. A REST catalog checks only the change's
// requirements (lesson 14), so there an append would not, and another change of spec would.
// * A partition is no lock and no table of its own. Writers to different months still race for the
// one pointer.
// * The transforms know no time zones. On a timestamp with a zone, `day` cuts at midnight UTC,
// wherever the kiosk stands.

// == Summary
//
// You can now give a table a spec, write files with true labels, and change the spec under running
// jobs. You know that old files keep their spec until someone rewrites them. The next lesson asks
// how a scan decides which files to open, and finds that the label is only half of the answer.
//
// [reflect]
// ====
// On Monday a colleague changes a large table from months to days. On Tuesday she reports that
// "partition evolution is broken": a query for one day of last year is as slow as ever. What do you
// tell her, and what do you ask her to check?
//
// It works as designed. The change wrote only metadata, so last year is still in monthly files, and
// only what was loaded since Monday is in daily ones. If the old queries matter, she can rewrite
// those months, one at a time. First she should check for jobs that replace partitions. One that
// sends an old month again will now add daily files beside the monthly one, and double its rows.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#partitioning[partitioning],
// https://iceberg.apache.org/spec/#partition-transforms[the transforms] and
// https://iceberg.apache.org/spec/#partition-evolution[partition evolution] in the spec, and
// https://iceberg.apache.org/docs/latest/partitioning/[hidden partitioning] in the docs.
