// = Spark on the same table
// :part: Labs
// :summary: Spark SQL queries, changes and tidies the table that Java wrote, and both agree.
// :lab-download: 230 MB
// :lab-heap: 1024
// :lab-timeout: 1800
// :lab-flags: --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED -Dio.netty.tryReflectionSetAccessible=true
// :lab-without: iceberg- parquet- orc- avro jackson- aircompressor RoaringBitmap snappy zstd jts threeten
//
// So far, you have been the engine. To get a total you wrote a loop, and to change one row you
// rewrote a file by hand. That teaches well, but nobody wants to do it for a billion rows. Lessons
// 3 and 4 showed the SQL that you would write in Apache Spark. In this lab we run it. Does Spark
// see the same table as your Java program, and can the two share it?
//
// Think of two accountants who keep one set of books. Neither sends the other a copy, and they
// never talk. They only agree on where the books are and how an entry is made. That is all that an
// open table format is, and the one thing that can go wrong is that one of them works from memory.

import java.time.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import workbook.kit.*;

// [#start]
// == Start Spark
//
// Spark has a *driver*, which plans each query, and *executors*, which read and write the data
// files. On a cluster, a *master* hands out executors on many machines. Here all of it runs inside
// this JVM, unless you name a master of your own, as the end of the lab explains. You may skim this
// step.

String setting(String name, String otherwise, String pattern, String wanted) {
  String value = System.getenv().getOrDefault("WORKBOOK_LAB_" + name, otherwise);
  if (!value.matches(pattern)) {
    throw new IllegalArgumentException("Set WORKBOOK_LAB_" + name + " to " + wanted);
  }
  return value;
}

String master = setting("SPARK_MASTER", "local[2]", "local(\\[.+])?|spark://.+",
    "a master's address, such as spark://host:7077");
boolean local = master.startsWith("local");
String warehouse = setting("WAREHOUSE", local ? Scratch.warehouse() : "", "\\w+:/.+",
    "a file:/ or hdfs:// folder that this machine and every executor can write to").
    replaceFirst("/+$", "");
String driver = setting("SPARK_DRIVER", "127.0.0.1", "\\S+", "this machine's address");
long rows = Long.parseLong(
    setting("ROWS", "1000", "[1-9]\\d{0,11}", "a number of rows, such as 5000000"));

var properties = new HashMap<>(Scratch.properties(Scratch.folder()));
boolean shared = !warehouse.equals(Scratch.warehouse());
String shop = shared ? "shop_" + UUID.randomUUID().toString().replace("-", "") : "shop";
if (shared) {
  properties.put("warehouse", warehouse);
  properties.put("io-impl", HadoopFileIO.class.getName());
  System.out.println("Working in " + warehouse + "/" + shop);
}

org.apache.spark.util.Utils.setCustomHostname(driver);
var conf = new SparkConf().setMaster(master).setAppName("Iceberg Workbook").
    set("spark.driver.host", driver).
    set("spark.driver.bindAddress", driver).
    set("spark.ui.enabled", "false").
    set("spark.local.dir", Scratch.folder().resolve("spark").toString()).
    set("spark.sql.warehouse.dir", Scratch.warehouse()).
    set("spark.sql.session.timeZone", "UTC").
    set("spark.sql.datetime.java8API.enabled", "true");
if (local) {
  conf.set("spark.sql.shuffle.partitions", "2");
} else {
  var icebergJar = SparkCatalog.class.getProtectionDomain().getCodeSource().getLocation();
  conf.set("spark.jars", icebergJar.toURI().toString());
}

// The next lines are the ones that matter. Spark gets the very properties that a `JdbcCatalog`
// takes, each behind a prefix that ends in the catalog's name. That name has to be the one that
// Java uses, since it is part of each table's key in the database. We come back to the cache later.

String prefix = "spark.sql.catalog." + Scratch.CATALOG_NAME;
properties.forEach((key, value) -> conf.set(prefix + "." + key, value));
SparkSession spark = SparkSession.builder().config(conf).
    config(prefix, SparkCatalog.class.getName()).
    config(prefix + ".type", "jdbc").
    config(prefix + ".cache.expiration-interval-ms", "-1").
    config("spark.sql.defaultCatalog", Scratch.CATALOG_NAME).
    getOrCreate();

Dataset<Row> sql(String query, Object... values) {
  return spark.sql(query.replace("shop.", shop + ".").formatted(values));
}

List<List<Object>> show(Dataset<Row> result) {
  var lines = new ArrayList<List<Object>>();
  for (Row row : result.collectAsList()) {
    lines.add(IntStream.range(0, row.size()).mapToObj(row::get).toList());
  }
  Show.grid(List.of(result.columns()), lines);
  System.out.println();
  return lines;
}

System.out.println("Spark " + spark.version() + " on " + spark.sparkContext().master());

// `sql` fills in each `%s` and hands the query to Spark, and `show` prints the result. (In a
// warehouse of your own, `sql` also puts the lab's own namespace in place of `shop`.)

// [#totals]
// == Java writes, Spark reads
//
// The Java API creates the table and commits three months, with no help from Spark. Then we ask
// Spark the owner's questions from lesson 3.

var catalog = new JdbcCatalog();
catalog.setConf(new Configuration());
catalog.initialize(Scratch.CATALOG_NAME, properties);
catalog.createNamespace(Namespace.of(shop));
Table orders = Scratch.drawn("Java",
    catalog.createTable(TableIdentifier.of(shop, "orders"), Shop.ORDERS_SCHEMA));
for (String month : List.of("2026-01", "2026-02", "2026-03")) {
  Rows.append(orders, month, Shop.orders(month));
}
Snapshot reported = orders.currentSnapshot();

String byMonth = """
    SELECT   date_format(ordered_at, 'yyyy-MM') AS month, sum(amount_cents) AS cents
    FROM     shop.orders
    GROUP BY 1
    ORDER BY 1""";
var quarter = show(sql(byMonth));
show(sql("SELECT sum(amount_cents) FROM shop.orders"));

// We imported nothing, and told Spark of no file or column. It did what you did by hand in lesson
// 2: it read the pointer from SQLite, and followed it down to the data files.

// [#spark-writes]
// == Spark writes, Java reads
//
// April is a busy month. `range` makes as many rows as we ask for, and each executor writes its
// share to data files. The executors commit nothing. They describe their files to the driver,
// which commits them all in one append.

sql("""
    INSERT INTO shop.orders
    SELECT 1000 + id, CAST(1 + mod(id, 3) AS INT),
           make_timestamp_ntz(2026, 4, CAST(1 + mod(id, 30) AS INT), 9, 0, 0),
           'espresso', 250 * (1 + mod(id, 2))
    FROM   range(%s)""", rows);
var withApril = show(sql(byMonth));

List<Long> compare() throws IOException {
  long bySpark = sql("SELECT sum(amount_cents) FROM shop.orders").first().getLong(0);
  long byJava = 0;
  orders.refresh();
  try (var scan = IcebergGenerics.read(orders).select("amount_cents").build()) {
    for (Record row : scan) {
      byJava += (Long) row.getField("amount_cents");
    }
  }
  System.out.println("Spark: " + bySpark + " cents, Java: " + byJava + " cents");
  return List.of(bySpark, byJava);
}

var afterInsert = compare();
Show.snapshots(orders);

// The two agree. However many executors wrote, there is one new snapshot, so no reader could have
// seen a part of April. Only the driver ever talks to the catalog.

// [#time-travel]
// == Time travel in SQL
//
// These are the queries of lesson 4. First we repeat the report that was made before April came, by
// its snapshot's id and then by the time of that commit.

String timeOf(Snapshot snapshot) {
  return Instant.ofEpochMilli(snapshot.timestampMillis()).toString();
}

var byId = show(sql("SELECT sum(amount_cents) FROM shop.orders VERSION AS OF %s",
    reported.snapshotId()));
var byTime = show(sql("SELECT sum(amount_cents) FROM shop.orders TIMESTAMP AS OF '%s'",
    timeOf(reported)));

// Both give the total of the first quarter. Our time ends in `Z`, for UTC. Spark reads one that has
// no zone in the session's time zone, so two colleagues can get two answers from the same query.
//
// Now the trend. `shop.orders.history` is a *metadata table*: Iceberg makes its rows from the
// metadata file, and you query it like any other. It gives us the ids, and from those we build a
// second query, with one `SELECT` for each snapshot.

var history = show(sql("""
    SELECT   snapshot_id, min(made_current_at) AS since
    FROM     shop.orders.history
    WHERE    is_current_ancestor
    GROUP BY snapshot_id
    ORDER BY since"""));

var selects = new StringJoiner(" UNION ALL ", "", " ORDER BY step");
for (int step = 1; step <= history.size(); step++) {
  selects.add("SELECT %s AS step, sum(amount_cents) FROM shop.orders VERSION AS OF %s".
      formatted(step, history.get(step - 1).get(0)));
}
var trend = show(sql(selects.toString()));

// Three of these snapshots are Java's and one is Spark's, and they make one history.

// [#missed-commit]
// == The mistake: Spark misses a commit
//
// The Java loader appends May, while our Spark session stays open.
//
// [predict]
// ====
// The commit has returned. We then start a new query in Spark. Does its total include May?
//
// * [ ] Yes, as every query reads the pointer anew.
// * [ ] The query fails, as the table has changed under Spark.
// * [x] No. It gives the old total, and no warning.
//
// Spark's Iceberg catalog keeps the `Table` objects that it has loaded in a cache. That is the
// stale handle of lesson 7, held where you cannot see it. Spark's own commits go through that
// handle and move it on. Nobody tells it about anyone else's.
// ====

Rows.append(orders, "2026-05", Shop.orders("2026-05"));
var stale = compare();

// Spark's answer is a whole, correct version of the table, but an earlier one. You spot this when a
// new session gives another answer than an old one. The mend is SQL's form of `refresh()`:

sql("REFRESH TABLE shop.orders");
var refreshed = compare();

// We set the cache never to expire, so that this happens however slowly you read. By default a
// table is dropped from it after 30 seconds, but counted from its _last use_. A dashboard that asks
// every ten seconds can stay behind for good. Where others write to your tables, refresh before a
// query that must be current, or set the catalog's `cache-enabled` to `false`.

// [#merge]
// == Change rows with MERGE
//
// The Station kiosk sends two corrections for February. Order 202 was really an espresso, and order
// 205 was never reported. `MERGE` joins such changes to the table, updates the rows that match and
// inserts the others, in one commit.
//
// [predict]
// ====
// One row changes and one is new. February's file has four rows. How many rows does Spark write?
//
// * [ ] Two: the changed row and the new one.
// * [x] Five: all of February's file again, and the new row.
// * [ ] Every row of the table.
//
// A data file is never edited. Spark finds the files that hold a matching row, writes them again
// with the change, and exchanges old for new. This is called *copy-on-write*, and you did it by
// hand in lesson 4. Files with no match are left alone.
// ====

sql("""
    MERGE INTO shop.orders AS o
    USING (
      SELECT * FROM VALUES
        (202, 2, TIMESTAMP_NTZ '2026-02-10 10:45:00', 'espresso', 250),
        (205, 2, TIMESTAMP_NTZ '2026-02-27 08:15:00', 'mocha', 420)
      AS sent (order_id, store_id, ordered_at, item, amount_cents)) AS fix
    ON o.order_id = fix.order_id
    WHEN MATCHED THEN UPDATE SET *
    WHEN NOT MATCHED THEN INSERT *""");

var afterMerge = compare();
for (String key : List.of("deleted-data-files", "deleted-records", "added-records")) {
  System.out.println(key + ": " + orders.currentSnapshot().summary().get(key));
}
System.out.println();
Show.rows(IcebergGenerics.read(orders).
    where(org.apache.iceberg.expressions.Expressions.in("order_id", 202L, 205L)).build());

// The Java API reads both corrections, from an ordinary overwrite. Spark also turns on the checks
// for conflicts that you had to ask for in lesson 9. By default, a `MERGE` is serializable.
//
// picture::history[title="Java and Spark take turns in one history"]

// [#maintenance]
// == Tidy up with procedures
//
// Each commit has left small files, and a query must open them all. Iceberg gives Spark
// *procedures* for such chores, which you run with `CALL`. One gathers many manifests
// into few. Another copies the rows of many data files into few, which is called *compaction*. It
// normally picks only the files that are worth the work, and we tell it to take them all.

show(sql("CALL system.rewrite_manifests(table => 'shop.orders')"));
show(sql("""
    CALL system.rewrite_data_files(
        table => 'shop.orders', options => map('rewrite-all', 'true'))""").
    select("rewritten_data_files_count", "added_data_files_count"));
var afterCompaction = compare();
System.out.println();

// Both are commits like any other, and change no row. They free no space either, since the earlier
// snapshots still use the old files. For that we *expire* those snapshots: here, all that are older
// than the current one. On a real table you would keep some days of them.

show(sql("""
    CALL system.expire_snapshots(table => 'shop.orders', older_than => TIMESTAMP '%s')""",
    timeOf(orders.currentSnapshot())).
    select("deleted_data_files_count", "deleted_manifest_lists_count"));
Show.outcome("the old report", () ->
    sql("SELECT * FROM shop.orders VERSION AS OF %s", reported.snapshotId()).first());
var atTheEnd = compare();

// One more data file was deleted than was compacted: February's first, which the `MERGE` replaced.
// The total is as it was, but the old report can no longer be repeated, by any engine. Unlike a bad
// write, this cannot be rolled back.
//
// picture::tree[title="What is left after compaction and expiry"]

// [#stop]
// == Stop Spark
//
// If the lab worked in a warehouse of yours, it also removes what it made there.

spark.stop();
if (shared) {
  catalog.dropTable(TableIdentifier.of(shop, "orders"), false);
  catalog.dropNamespace(Namespace.of(shop));
  ((SupportsPrefixOperations) orders.io()).deletePrefix(warehouse + "/" + shop + "/");
}
catalog.close();
System.out.println("stopped: " + spark.sparkContext().isStopped());

// [#cluster]
// == The same script on a cluster
//
// Nothing above depends on the size of the table. If you have a standalone cluster with the version
// of Spark that the first step printed, give the lab its master, a folder that all the machines
// share, an address at which they can reach yours, and the number of orders for April:
//
// [source,sh]
// ----
// export WORKBOOK_LAB_SPARK_MASTER=spark://master.example:7077
// export WORKBOOK_LAB_WAREHOUSE=hdfs://namenode.example/tmp/workbook
// export WORKBOOK_LAB_SPARK_DRIVER=192.0.2.10
// export WORKBOOK_LAB_ROWS=50000000
// ./workbook run spark
// ----
//
// The driver sends Iceberg's jar to the executors. The catalog stays in SQLite on your machine, as
// they never use it. In place of `shop` the lab takes a namespace with a random name, and prints
// its folder first, so that you can remove it if the run is cut short. Expect to wait for the Java
// side of `compare`, which reads every row on one thread. That wait is what a cluster is for.

// [#limits]
// == Where the guarantee ends
//
// * Each statement that writes is one commit to one table. A script of several statements is not a
// transaction, and a failure halfway leaves the earlier ones in place.
// * A query reads a whole snapshot, but not always the newest.
// * Engines share a table only if they share its catalog. Two catalogs that point at the same files
// are two pointers, and neither swap protects against the other.
// * `MERGE` enforces no key. Two new rows with the same `order_id` are both inserted.
// * Expiry does not know who is reading. A long query on an expired snapshot can lose its files.

// == Summary
//
// You can now point Spark at a catalog that Java uses, query a table's present and past, change
// rows with `MERGE`, run maintenance, and recognise a session that has fallen behind.
//
// [reflect]
// ====
// A Java job commits the day's orders and then starts a report in a Spark session that runs all
// week. On some days the report lacks those orders. A colleague concludes that the commit "had not
// reached the disk yet", and wants to sleep for a minute in between. What do you say?
//
// When `commit()` returns, the commit is durable, and anyone who loads the table sees it. The
// report did not load the table: it used the one in Spark's cache. A sleep helps only if nothing
// else in that session uses the table meanwhile. Run `REFRESH TABLE` first. Better still, pass the
// snapshot's id to the report too, for `VERSION AS OF`. Then it reads exactly that commit or fails.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/docs/latest/spark-configuration/#catalog-configuration[catalogs],
// https://iceberg.apache.org/docs/latest/spark-queries/[queries],
// https://iceberg.apache.org/docs/latest/spark-writes/#merge-into[MERGE INTO] and
// https://iceberg.apache.org/docs/latest/spark-procedures/[procedures] in the docs for Spark.
