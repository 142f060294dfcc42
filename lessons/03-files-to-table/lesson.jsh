// = From files to a table
// :part: What a table is
// :summary: Monthly CSV and Parquet files become one table, which answers for all periods at once.
//
// Each month, the kiosks' tills export a file of orders. The owner asks a simple question: how much
// have we sold, month by month and in all? With loose files, every report has to know where they
// are, how to parse each kind, and which ones were sent twice. In this lesson we settle all that
// once, when a file is loaded, and from then on a report needs only the name `shop.orders`.
//
// It is the difference between a shoebox of receipts and a ledger. But a ledger is only as good as
// what is entered in it. You know from the last lesson that a commit just adds descriptions of
// files to a list, so we will also find out what Iceberg lets through without a word.

import java.nio.file.Files;
import java.time.*;
import org.apache.commons.csv.*;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.mapping.*;
import org.apache.iceberg.parquet.*;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import workbook.kit.*;

// [#inbox]
// == What arrives
//
// January and February come as CSV, in a folder that we call the inbox. The table is still empty.

var catalog = Scratch.catalog();
Table orders = catalog.loadTable(Shop.createOrders(catalog));

Path inbox = Scratch.folder().resolve("inbox");
var exports = List.of(Shop.exportCsv(inbox, "2026-01"), Shop.exportCsv(inbox, "2026-02"));

System.out.println(Files.readString(exports.get(0)));
Show.schema(orders.schema());

// A CSV file cannot be a data file. It has no types and no field ids, so its rows have to be
// converted.

// [#load-csv]
// == Load the CSV files
//
// Commons CSV does the parsing. Our part is to give each value the Java class that its column
// expects: `Long` for `long`, `Integer` for `int`, and `LocalDateTime` for a `timestamp`, which
// has no time zone. CSV has no null, so we decide that an empty field is one.

List<Record> parse(Path csv) throws IOException {
  var format = CSVFormat.DEFAULT.builder().setHeader().setNullString("").get();
  List<Record> rows = new ArrayList<>();
  try (var lines = format.parse(Files.newBufferedReader(csv))) {
    for (CSVRecord line : lines) {
      Record row = GenericRecord.create(orders.schema());
      row.setField("order_id", Long.valueOf(line.get("order_id")));
      row.setField("store_id", Integer.valueOf(line.get("store_id")));
      row.setField("ordered_at", LocalDateTime.parse(line.get("ordered_at")));
      row.setField("item", line.get("item"));
      row.setField("amount_cents", Long.valueOf(line.get("amount_cents")));
      rows.add(row);
    }
  }
  return rows;
}

// One append can take any number of files. We write one for each month, and commit after the loop.

AppendFiles load = orders.newAppend();
for (Path csv : exports) {
  String name = csv.getFileName().toString().replace(".csv", ".parquet");
  load.appendFile(Rows.write(orders, name, parse(csv)));
}
load.commit();

Show.rows(orders);
System.out.println();
Show.snapshots(orders);

// Two months, and one snapshot (`main` marks the current one). Where you put `commit()` is a real
// decision. Had February's file held a bad number, the loop would have thrown before the commit,
// and the table would have neither month. You could mend the file and simply run the load again.

// [#add-in-place]
// == Add a Parquet file where it lies
//
// March comes as Parquet, from a job that writes with Iceberg's library and this table's schema. To
// play that job, we use `GenericFileWriterFactory`. It does what `Parquet.writeData` did in lesson
// 1, but takes the schema and the settings from the table, and can write other formats too.

DataFile write(String location, FileFormat format, List<Record> rows) throws IOException {
  var out = EncryptedFiles.plainAsEncryptedOutput(orders.io().newOutputFile(location));
  var writer = new GenericFileWriterFactory.Builder(orders).
      dataFileFormat(format).
      build().
      newDataWriter(out, orders.spec(), null);
  try (writer) {
    writer.write(rows);
  }
  return writer.toDataFile();
}

String march = NioFileIO.location(inbox.resolve("orders-2026-03.parquet"));
write(march, FileFormat.PARQUET, Shop.orders("2026-03"));

// (The factory can encrypt, so a plain file has to be wrapped. The `null` says that the table is
// not split into groups of files.)
//
// The job sends us the file, but not its `DataFile`. There is no need to copy the rows. The footer
// has the row count and the bounds, which Iceberg calls *metrics*, so we can build the description
// from that and commit it. This costs about the same for a gigabyte as for a kilobyte.

DataFile describe(Table table, String location) {
  var file = table.io().newInputFile(location);
  return DataFiles.builder(table.spec()).
      withInputFile(file).
      withFormat(FileFormat.PARQUET).
      withMetrics(ParquetUtil.fileMetrics(file, MetricsConfig.forTable(table))).
      build();
}

orders.newAppend().appendFile(describe(orders, march)).commit();
Rows.files(orders).forEach(file -> System.out.println(file.location()));

// A data file need not be in the table's folder. But it belongs to the table now: whoever empties
// the inbox will break `shop.orders`. In real work, move such a file to a lasting place first.

// [#three-formats]
// == Three formats in one table
//
// Iceberg allows three formats of data file. You have met Parquet and Avro. *ORC* is the third,
// and stores by column as Parquet does. Say that April is written in ORC, and May in Avro.
//
// [predict]
// ====
// So far, every file of the table is in Parquet. What happens when we append these two?
//
// * [ ] The commit is refused, since a table has one format.
// * [x] They are added as they are, and one scan reads all three formats.
// * [ ] The commit converts them to Parquet.
//
// The format is recorded for each file, in its manifest entry, and the scan picks a reader for each
// file. The table's setting `write.format.default` only says what writers should choose by default.
// ====

String data = orders.location() + "/data/";
var april = write(data + "orders-2026-04.orc", FileFormat.ORC, Shop.orders("2026-04"));
var may = write(data + "orders-2026-05.avro", FileFormat.AVRO, Shop.orders("2026-05"));
orders.newAppend().appendFile(april).appendFile(may).commit();

Show.grid(List.of("file", "format", "rows"), Rows.files(orders).stream().
    map(file -> List.of(Show.name(file.location()), file.format(), file.recordCount())).
    sorted(Comparator.comparing(Object::toString)).
    toList());
System.out.println("\n" + Rows.read(orders).size() + " orders in one scan");

// So a team can change formats without rewriting its past.
//
// picture::tree[table=shop.orders,title="Three commits, five files, three formats, one table"]

// [#totals]
// == Totals over all periods
//
// Now for the owner's question. In an engine such as Spark, which has a lab later on, you would
// ask:
//
// [source,sql]
// ----
// SELECT   date_format(ordered_at, 'yyyy-MM') AS month, sum(amount_cents) AS cents
// FROM     shop.orders
// GROUP BY 1
// ORDER BY 1;
//
// SELECT sum(amount_cents) FROM shop.orders;
// ----
//
// Iceberg itself has no SQL, and no `GROUP BY`. It finds the files and delivers the rows, and the
// adding up is the engine's job. Here, we are the engine. (The kit's `Rows.sum` adds up one column.)

var centsByMonth = new TreeMap<YearMonth, Long>();
try (var scan = IcebergGenerics.read(orders).
    select("ordered_at", "amount_cents").
    build()) {
  for (Record row : scan) {
    var month = YearMonth.from((LocalDateTime) row.getField("ordered_at"));
    centsByMonth.merge(month, (Long) row.getField("amount_cents"), Long::sum);
  }
}

long total() {
  return Rows.sum(Rows.read(orders), "amount_cents");
}

Show.grid(List.of("month", "cents"), centsByMonth.entrySet().stream().
    map(month -> List.of(month.getKey(), month.getValue())).
    toList());
System.out.println("\nall periods: " + total());

// That code names no file, folder or format. Load another month, and the same code reports it too.

// [#same-file-twice]
// == A mistake: the same file, twice
//
// A scheduler runs March's load a second time.
//
// [predict]
// ====
// The table already has a file at exactly this location. What does the second append do?
//
// * [x] It succeeds, and March counts twice.
// * [ ] It succeeds and changes nothing, as a table is a set of files.
// * [ ] It throws an exception.
//
// An append adds a manifest, and does not search the older ones for the same location. That keeps
// it cheap. Now two manifests name the file, and a scan reads it once for each.
// ====

long timesListed(String location) throws IOException {
  long times = 0;
  try (var tasks = orders.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      times += task.file().location().equals(location) ? 1 : 0;
    }
  }
  return times;
}

orders.newAppend().appendFile(describe(orders, march)).commit();
System.out.println("listed " + timesListed(march) + " times, total " + total());

// `planFiles()` lists the files that a scan would read, without opening them. (`Rows.files` is its
// short form.) A location that comes up twice is the sign of this mistake.

// [#load-once]
// == The mend: look before you append
//
// Deleting by location takes out both entries, and leaves the file on the disk. Then we load March
// with a check in front, which makes the load safe to repeat.

orders.newDelete().deleteFile(march).commit();

for (int run = 1; run <= 2; run++) {
  if (timesListed(march) == 0) {
    orders.newAppend().appendFile(describe(orders, march)).commit();
  }
  System.out.println(
      "run " + run + ": listed " + timesListed(march) + ", total " + total());
}

// The total is right again. Between the delete and the append, though, a reader would have found no
// March at all. The next lesson replaces data in a single commit.

// [#identifier]
// == A mistake: trusting a key
//
// In a database, a primary key would have stopped that. An Iceberg schema can name *identifier
// fields*, the columns that say which order a row is about, and they look just like one. We declare
// `order_id`, and load January's CSV again, into a file with a new name.

orders.updateSchema().setIdentifierFields("order_id").commit();

DataFile again = Rows.write(orders, "january-again", parse(exports.get(0)));
Show.outcome("append", () -> orders.newAppend().appendFile(again).commit());

Show.rows(Rows.read(orders).stream().
    filter(row -> row.getField("order_id").equals(101L)).
    toList());

// One order, two rows. Identifier fields are a note to engines, and Iceberg does not enforce them:
// it would have to read the table's data at every commit. Our check of locations would not have
// helped either, as the file is new. To spot this, compare `count(order_id)` with
// `count(DISTINCT order_id)`. To prevent it, have the loader skip ids that the table has, or
// replace rows by key, as lesson 19 does. Here it is enough to take the file out.

orders.newDelete().deleteFile(again).commit();
System.out.println("total " + total());

// [#no-field-ids]
// == A mistake: Parquet with no field ids
//
// June comes as Parquet too, but from a tool that has never heard of Iceberg. We play it with
// Parquet's own example writer. Names and types match the table's. The columns are in another
// order, and none has the `= 1` or `= 2` that you saw in the footer in lesson 2.

var columns = MessageTypeParser.parseMessageType("""
    message till {
      required int64 amount_cents;
      required int32 store_id;
      required int64 ordered_at (TIMESTAMP(MICROS,false));
      optional binary item (STRING);
      required int64 order_id;
    }""");

String june = NioFileIO.location(inbox.resolve("orders-2026-06.parquet"));
try (var writer = ExampleParquetWriter.
    builder(new LocalOutputFile(NioFileIO.path(june))).
    withType(columns).
    build()) {
  long micros = Instant.parse("2026-06-03T08:30:00Z").toEpochMilli() * 1000;
  writer.write(new SimpleGroup(columns).
      append("order_id", 601L).append("amount_cents", 250L).
      append("store_id", 1).append("ordered_at", micros).append("item", "espresso"));
}

// Wiser now, we add it to a trial table first. Iceberg's provision for such files is a *name
// mapping*: a table setting that says which field id goes with which column name. We read the
// table without one, and then with one.

Table trial = catalog.createTable(TableIdentifier.of("shop", "trial"), orders.schema());
trial.newAppend().appendFile(describe(trial, june)).commit();
Show.rows(trial);

NameMapping byName = MappingUtil.create(trial.schema());
trial.updateProperties().
    set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(byName)).
    commit();
System.out.println("\nWith a name mapping:");
Show.rows(trial);

// We wrote order 601, for 250 cents. Look at what came back, with no error: the id and the amount
// have changed places. Finding no ids, the reader numbered the file's columns by position.
//
// The mapping did not help. The spec tells readers to use it, and Spark does, but `IcebergGenerics`
// in Iceberg 1.12 does not look at it. So two readers of this table can disagree. Before you add a
// file in place, print its footer, and check that it has ids and that they are the table's.

// [#rewrite]
// == The mend: read by name, and write again
//
// The reader for a single Parquet file does take a mapping. We read June's file with it, and treat
// the rows as we treated the CSV. The new file has the table's field ids, so all readers agree.

Rows.append(orders, "orders-2026-06", Rows.read(
    Parquet.read(orders.io().newInputFile(june)).
        project(orders.schema()).
        withNameMapping(MappingUtil.create(orders.schema())).
        createReaderFunc(
            type -> GenericParquetReaders.buildReader(orders.schema(), type)).
        <Record>build()));

Show.rows(IcebergGenerics.read(orders).
    where(Expressions.greaterThan("order_id", 600)).
    build());
System.out.println("\nall periods: " + total());

// The id and the amount are where they belong, and the total has grown by one espresso.

// [#limits]
// == Where the guarantee ends
//
// * An append is all or nothing, however many files it has. It promises nothing about what is in
// them: not that rows are unique, nor that the columns fit, nor that the metrics are true.
// * Looking before you append is enough for one loader. Two that run at once can both look, both
// find nothing, and both append. Lesson 9 shows how to make a check part of the commit.
// * A file that you add in place is not copied. It must stay where it is, unchanged.
// * The spec allows three formats, but not every engine reads all three. Parquet is the safe
// choice.

// == Summary
//
// You can now load CSV by converting it, add Parquet without copying it, and total a table without
// knowing its files. You also know three ways to get a wrong total with no error, and how to spot
// each. Every slip in the orders table left a snapshot behind, and the next lesson puts those to
// use.
//
// [reflect]
// ====
// You are handed five years of monthly Parquet files, and asked to "just add them to the table".
// What do you check before you add them in place, and when would you rewrite them instead?
//
// Check that their footers have the table's field ids and fitting types, that none of them (and
// none of their orders) is in the table already, and that they lie where nobody will move or delete
// them. If they have no ids, adding them is safe only with a name mapping that every reader
// honours. If the ids are wrong, or you cannot vouch for the readers, rewrite them: it costs one
// pass over the data.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#column-projection[field ids and name mappings] and
// https://iceberg.apache.org/spec/#identifier-field-ids[identifier fields] in the spec, and Spark's
// https://iceberg.apache.org/docs/latest/spark-procedures/#add_files[procedure for adding files]
// in the docs.
