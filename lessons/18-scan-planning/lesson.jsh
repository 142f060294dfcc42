// = The files that you never open
// :part: Tables that grow and change
// :summary: Watch a scan rule files out by partition and by bounds, and sort rows so that it can.
//
// Iceberg has no index that leads to a row, and yet it can find one order among a million files
// without opening more than a few. The last lesson gave half of the reason: the label on the box. But
// most filters are about columns that are on no label. Why is one such query quick, while another
// reads the whole table?
//
// A printed dictionary of several volumes has no index either. The spines tell you which
// volume to take down. The two words at the top of each page tell you whether to read that page.
// Neither says that your word is there. They only say where it cannot be. *Scan planning*, the work
// of `planFiles()`, goes the same way, and we will watch it on a table of six files.

import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;
import org.apache.iceberg.metrics.InMemoryMetricsReporter;
import org.apache.iceberg.types.*;
import workbook.kit.*;

var catalog = Scratch.catalog();
catalog.createNamespace(Namespace.of("shop"));
Table orders = catalog.createTable(Shop.ORDERS, Shop.ORDERS_SCHEMA,
    PartitionSpec.builderFor(Shop.ORDERS_SCHEMA).month("ordered_at").build());

// [#sieves]
// == Three sieves
//
// Each month has six orders, which we write in the order of their ids, three to a file. January is
// one commit, and February and March are another. So there are two manifests.

List<DataFile> twoFiles(String name, List<Record> six) {
  return List.of(
      Rows.write(orders, name + "-a", six.subList(0, 3)),
      Rows.write(orders, name + "-b", six.subList(3, 6)));
}

for (var months : List.of(List.of("2026-01"), List.of("2026-02", "2026-03"))) {
  AppendFiles load = orders.newAppend();
  for (String month : months) {
    twoFiles(month, Shop.orders(month, 6)).forEach(load::appendFile);
  }
  load.commit();
}

// A customer disputes a receipt. It is for order 203, and from February.

var february = Expressions.and(
    Expressions.greaterThanOrEqual("ordered_at", "2026-02-01T00:00:00"),
    Expressions.lessThan("ordered_at", "2026-03-01T00:00:00"));
var order203 = Expressions.equal("order_id", 203L);

Show.plan(orders.newScan().filter(february).filter(order203));

// Two calls of `filter` mean "and". Five files are pruned, and they fell at three different points.
//
// . *Whole manifests, by partition.* For each manifest, the manifest list has the lowest and highest
// partition value of its files, like the spine of a volume. January's manifest is never opened.
// . *Files, by partition.* The other manifest covers February to March, so it is read. The label in
// their entries rules out March's two files.
// . *Files, by bounds.* Each entry also has the bounds of lesson 2, like the words at the top of a
// page. February's second file has ids from 204 to 206, so 203 cannot be in it.
//
// picture::plan[title="One manifest is never opened, and one file is left"]

// [#report]
// == The customer has forgotten the month
//
// You need not guess what planning did. Give a scan a `MetricsReporter`, and it is handed a report
// when the list of files is closed. These metrics count a scan's work, and are not those of a file.
//
// [predict]
// ====
// The second scan below asks for order 203 alone. The table is not partitioned by id. What does it
// cost?
//
// * [ ] The same as the first: one manifest, and one data file.
// * [x] Both manifests, and one data file.
// * [ ] Both manifests, and all six data files.
//
// The manifest list knows only about partitions, so the first sieve has nothing to go on, and nor has
// the second. But the manifests have bounds for the other columns too. We wrote the orders by id,
// so each file has a narrow range of its own, and the third sieve is enough.
// ====

void report(String label, TableScan scan) throws IOException {
  var reporter = new InMemoryMetricsReporter();
  try (var tasks = scan.metricsReporter(reporter).planFiles()) {
    tasks.forEach(task -> {});
  }
  var counts = reporter.scanReport().scanMetrics();
  System.out.println(label + ": " + counts.scannedDataManifests().value() + " of "
      + counts.totalDataManifests().value() + " manifests, data files: "
      + counts.resultDataFiles().value());
}

report("month and id", orders.newScan().filter(february).filter(order203));
report("id alone    ", orders.newScan().filter(order203));

// With two manifests, nobody minds. With thousands, reading them all can take longer than reading
// the one data file. So give a query its time range whenever you know it.

// [#bounds]
// == Read the tops of the pages
//
// Let us see what the third sieve saw. The obvious way to ask has a surprise in it.

try (var tasks = orders.newScan().filter(order203).planFiles()) {
  tasks.forEach(task -> System.out.println("lower bounds: " + task.file().lowerBounds()));
}

// The bounds are not missing, or the scan could not have pruned by them. Planning uses them and then
// leaves them out of its result, as they would fill your memory on a wide table with many files. Ask
// for them with `includeColumnStats()`. They come as bytes under each field id, for `Conversions` to
// decode.

String range(DataFile file, String column) {
  Types.NestedField field = orders.schema().findField(column);
  Object low = Conversions.fromByteBuffer(field.type(), file.lowerBounds().get(field.fieldId()));
  Object high = Conversions.fromByteBuffer(field.type(), file.upperBounds().get(field.fieldId()));
  return low + " to " + high;
}

void showBounds(Expression filter) throws IOException {
  var files = new TreeMap<String, DataFile>();
  try (var tasks = orders.newScan().filter(filter).includeColumnStats().planFiles()) {
    tasks.forEach(task -> files.put(Show.name(task.file().location()), task.file()));
  }
  Show.grid(List.of("file", "order_id", "store_id"), files.entrySet().stream().
      map(file -> List.of(
          file.getKey(), range(file.getValue(), "order_id"), range(file.getValue(), "store_id"))).
      toList());
}

showBounds(Expressions.alwaysTrue());

// Compare the two columns. No two ranges of `order_id` overlap. Every range of `store_id` is the
// same, since all three kiosks sell all day. Those bounds are true, and they rule nothing out.

// [#files-not-rows]
// == How many orders did Campus take?
//
// The manager of the Campus kiosk, which is store 3, wants her number of orders for February. Each
// file's entry has a row count, so a colleague filters the scan and adds those up.
//
// [predict]
// ====
// Campus took two of February's six orders. What does he get?
//
// * [ ] 2, as the filter picks her rows.
// * [x] 6, all of February.
// * [ ] 18, all of the table.
//
// A scan's filter prunes _files_. Planning opens no data file, so it cannot drop a row. It returns
// every file that _may_ hold a match, whole, and both of February's may.
// ====

var campusInFebruary = Expressions.and(february, Expressions.equal("store_id", 3));

long counted = 0;
var leftToTest = new TreeSet<String>();
try (var tasks = orders.newScan().filter(campusInFebruary).planFiles()) {
  for (FileScanTask task : tasks) {
    counted += task.file().recordCount();
    leftToTest.add(task.residual().toString());
  }
}
System.out.println(counted + " orders, and left to test: " + leftToTest);

// Each task says what is still to be done. Its *residual* is the part of the filter that the file's
// partition does not settle. The label proves that every row is from February, so only the test of
// `store_id` is left. Whoever reads the file must apply that to each row. An engine does, and so
// does `IcebergGenerics`. If you open the planned files with a reader of your own, it is up to you.

Show.rows(IcebergGenerics.read(orders).where(campusInFebruary).build());

// [#bad-filters]
// == Three filters that go wrong
//
// The accountant wants the orders from March on, which are two files. Here are three ways to get
// that wrong. You met the first in lesson 4, with `useSnapshot`. The second looks the most natural.

TableScan scan = orders.newScan();
scan.filter(Expressions.greaterThanOrEqual("ordered_at", "2026-03-01T00:00:00"));
report("result dropped", scan);

LocalDateTime march = LocalDateTime.of(2026, 3, 1, 0, 0);
Show.outcome(() -> scan.filter(Expressions.greaterThanOrEqual("ordered_at", march)));

// A scan is immutable, so `filter` returned a new one, which we threw away. And although a `Record`
// holds a `LocalDateTime`, an expression does not take one. That at least is loud. Whoever sees it
// often tries a number next.
//
// [predict]
// ====
// We pass the start of March as milliseconds since 1970, as Java usually counts. What is planned?
//
// * [ ] March's two files.
// * [ ] Nothing, as there is another exception.
// * [x] All six files.
//
// A plain number is taken as _microseconds_. Ours is a thousand times too small, so it means a
// moment in January 1970, and every order came after that. With `lessThan` we would have got no file
// at all, and no error either.
// ====

long millis = march.toInstant(ZoneOffset.UTC).toEpochMilli();

report("milliseconds", scan.filter(Expressions.greaterThanOrEqual("ordered_at", millis)));
report("microseconds", scan.filter(Expressions.greaterThanOrEqual("ordered_at", millis * 1000)));
report("ISO text    ", scan.filter(Expressions.greaterThanOrEqual("ordered_at", march.toString())));

// Prefer the text, which has no unit to get wrong. (For a timestamp with a zone, end it with an offset
// such as `+00:00`.) If you must pass a number, name its unit with `Expressions.millis(millis)`. And
// when a scan returns everything or nothing, print `scan.filter()`. It shows `true` if no filter
// arrived, and otherwise the value that you really passed.

// [#sort-order]
// == Ask for sorted files
//
// Back to the Campus manager, who has to read every file of a month. The words at the top of a page
// help only because a dictionary is sorted. A table can have a *sort order*, which says how writers
// should arrange the rows of each partition.
//
// [predict]
// ====
// We give the table a sort order by `store_id`, and then load April just as we loaded the other
// months. Which files can a scan for Campus prune now?
//
// * [ ] Some of every month, as the table is now sorted.
// * [ ] Some of April, as new files are sorted.
// * [x] None.
//
// Like a new spec, a sort order rewrites nothing. And even for new files it is only a request. Spark
// reads it and sorts before it writes. The Java writers put down the rows as they come, and the
// commit does not check.
// ====

orders.replaceSortOrder().asc("store_id").commit();

AppendFiles april = orders.newAppend();
twoFiles("2026-04", Shop.orders("2026-04", 6)).forEach(april::appendFile);
april.commit();

System.out.println("sort order " + orders.sortOrder().orderId() + ": " + orders.sortOrder());
Show.plan(orders.newScan().filter(Expressions.equal("store_id", 3)));

// One thing is easier than with a spec. If a change of sort order loses a race, Iceberg tries it
// again for you.

// [#sort]
// == Do the sorting
//
// Once more, we are the engine. We read February, sort it, cut it into two files, and exchange those
// for the old ones. What matters is to sort _before_ cutting. To reorder the rows within a file
// would leave its lowest and highest values as they were. An overwrite will do while nobody else
// writes. Lesson 23 exchanges files beside a live writer.

var sorted = new ArrayList<>(Rows.read(IcebergGenerics.read(orders).where(february).build()));
sorted.sort(Comparator.comparing(row -> (Integer) row.getField("store_id")));

OverwriteFiles rewrite = orders.newOverwrite().overwriteByRowFilter(february);
twoFiles("sorted", sorted).forEach(rewrite::addFile);
rewrite.commit();

showBounds(february);
System.out.println();
Show.plan(orders.newScan().filter(campusInFebruary));

// Campus now reads one file of February, and with a hundred files it would be about a third of them.
//
// picture::plan[title="After sorting, the bounds of store_id rule out a file"]
//
// March's manifest is still opened, because it also records the removal of February's old files. Now
// look at what has become of the ranges of `order_id`, and ask for the disputed receipt again.

report("id alone", orders.newScan().filter(order203));

// It takes two data files where it took one. Only one of them has the order, but both ranges include
// it. Rows can lie in just one order, so sort by the column that your most important filter uses.
// (There are four manifests by now, as April and the overwrite each added one.)

// [#metadata-tables]
// == Ask the table about itself
//
// When a query is slow, you want to see the layout without writing a program. Iceberg offers its
// metadata as read-only *metadata tables*, whose names you append to the table's. In Spark you would
// write `SELECT * FROM shop.orders.partitions`. In Java you load and scan one like any table, but
// each task hands you its rows itself, since there is no data file to open.

void query(String name, String... columns) throws IOException {
  Table view = catalog.loadTable(TableIdentifier.of("shop", "orders", name));
  Schema schema = view.schema();
  var lines = new ArrayList<List<Object>>();
  try (var tasks = view.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      try (var rows = task.asDataTask().rows()) {
        rows.forEach(row -> lines.add(Stream.of(columns).
            map(column -> schema.accessorForField(schema.findField(column).fieldId()).get(row)).
            toList()));
      }
    }
  }
  lines.sort(Comparator.comparing(List::toString));
  Show.grid(Stream.of(columns).map(column -> column.replaceAll(".*\\.", "")).toList(), lines);
}

query("partitions", "partition.ordered_at_month", "file_count", "record_count");
System.out.println();
query("files", "partition.ordered_at_month", "record_count",
    "readable_metrics.store_id.lower_bound", "readable_metrics.store_id.upper_bound");

// Months are counted from 1970, as in lesson 17, so February is 673. `partitions` has a row for each
// partition, and shows you those with too many small files. `files` has a row for each file, with
// the bounds decoded, and shows at a glance that only February is sorted by kiosk. Among the others
// are `manifests`, `snapshots` and `history`. Nothing is stored for them. Their rows are made from
// the files of lesson 2 each time that you ask.

// [#limits]
// == Where the guarantee ends
//
// * Planning never leaves out a file with a matching row, provided that labels and bounds are true.
// It does not promise that a planned file has one.
// * A file without bounds for a column is not pruned by them. By default, writers keep bounds for the
// first 100 columns, and cut those of text to 16 characters. So long texts that start alike, such as
// web addresses, prune badly. The property `write.metadata.metrics.column.NAME` changes that for new
// files, with values such as `full` and `none`.
// * Bounds know nothing of the gaps between them. A column of random ids spans nearly its whole range
// in every file. To find one id quickly, sort by that column or partition by its `bucket`.
// * A sort order promises nothing about the order in which a scan returns rows.
// * We stopped at the file. A Parquet reader can go on to skip blocks of rows within one, by bounds
// that the file itself keeps.

// == Summary
//
// You can now say which manifests and files a filter will open, and check it with a scan's report or
// a metadata table. You know that planning picks files and leaves the rows to the reader, and that
// bounds are only as useful as the rows are sorted. The next lesson turns from reads to writes, and
// changes one row without rewriting its file.
//
// [reflect]
// ====
// A table is partitioned by day. A search by `order_id` takes a second, and one by `customer_email`
// takes ten minutes. Neither column is in the spec. A colleague gave the table a sort order by
// email, and nothing changed. Explain all three, and say what you would do.
//
// Ids grow with time, so each file has a narrow range and the bounds prune nearly all. Addresses come
// in no order, so each file's range runs from about "a" to "z". The sort order moved no row: it is a
// request to later writers. I would confirm the ranges in the `files` table, and then rewrite the
// days that matter, sorted by email. That still leaves about a file for each day, so the search
// should give a time range too. And I would warn that a search by id will then read most files of
// its day.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#scan-planning[scan planning] and
// https://iceberg.apache.org/spec/#sorting[sorting] in the spec, and in the docs
// https://iceberg.apache.org/docs/latest/performance/[performance],
// https://iceberg.apache.org/docs/latest/metrics-reporting/[metrics reporting] and
// https://iceberg.apache.org/docs/latest/spark-queries/#inspecting-tables[the metadata tables].
