// = Choosing a catalog
// :part: Catalogs
// :summary: Run the same probes on three catalogs, watch one lose a commit, and choose your own.
//
// Every guarantee so far has rested on one step, the swap of a pointer, and the catalog is what
// takes that step. You have met two: a SQL database, and a REST server. A third is tempting, because
// there is nothing to install or run. The *Hadoop catalog* needs only a folder, and despite its name
// no Hadoop cluster. All three implement `Catalog`, and your code would run on any of them. Are they
// equally good?
//
// You would not judge a smoke alarm by a year without a fire. You would hold smoke under it. A
// *probe* does that to a catalog: it sets up the very situation in which a fault would show, and
// then looks at the table. Today you probe all three, and then decide what your own team needs.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

var probes = Probes.start();
var text = Types.StringType.get();

// [#three-catalogs]
// == Three catalogs, three sets of properties
//
// Engines do not call a catalog's constructor. They take a map of properties, in which `type` picks
// the class, and the kit's `probes.open` does the same. The first two maps are those of earlier
// lessons. The third has no database and no server in it.

var server = RestServer.start();
var jdbc = new HashMap<>(Scratch.properties(Scratch.folder()));
jdbc.put("type", "jdbc");
var rest = new HashMap<>(server.properties(""));
rest.put("type", "rest");
var hadoop = Map.of(
    "type", "hadoop",
    "warehouse", NioFileIO.location(Scratch.folder().resolve("hadoop")),
    "io-impl", NioFileIO.class.getName());

for (var properties : List.of(jdbc, hadoop)) {
  Shop.createOrders(probes.open(properties), "2026-01");
}

// There are now two tables named `shop.orders`, one in the database and one in the folder, each with
// January's orders. With no row to hold it, where does the Hadoop catalog keep the pointer?

Path metadata = Scratch.folder().resolve("hadoop/shop/orders/metadata");
void showVersions() {
  Stream.of(metadata.toFile().list()).filter(name -> name.startsWith("v")).
      sorted().forEach(System.out::println);
}
showVersions();

// It has none. The metadata files are numbered, with no random part, and the highest number is the
// current one. `version-hint.text` only tells a reader where to start counting. To commit, a writer
// takes three steps:
//
// . Write the new metadata file under a temporary name.
// . Check that the next number, here `v3.metadata.json`, is still free.
// . Rename the temporary file to that.

// [#first-probe]
// == A probe, written out
//
// A probe has three parts: set the scene in a table of its own, provoke the fault, and report what
// happened. This one is lesson 7's race. It prepares a change, lets a rival commit, and asks whether
// the stale change still gets in.

boolean acceptsStaleCommit(Catalog catalog) {
  var id = TableIdentifier.of("shop", "probe");
  Table table = catalog.createTable(id, Shop.STORES_SCHEMA);
  UpdateSchema stale = table.updateSchema().addColumn("manager", text);
  catalog.loadTable(id).updateSchema().addColumn("region", text).commit();
  try {
    stale.commit();
    return true;
  } catch (CommitFailedException e) {
    return false;
  } finally {
    catalog.dropTable(id);
  }
}

for (var properties : List.of(jdbc, rest, hadoop)) {
  boolean accepted = acceptsStaleCommit(probes.open(properties));
  System.out.println(properties.get("type") + ": " + (accepted ? "ACCEPTED" : "rejected"));
}

// All three reject it. The Hadoop catalog's check found the next number taken. Notice that the probe
// catches only `CommitFailedException`. Had it caught everything, a catalog that broke down in
// that commit would have passed.
//
// Many a catalog is chosen on this much evidence. But our rival was polite: it had finished before
// we began to commit.

// [#worst-moment]
// == A rival at the worst moment
//
// The worst moment is after a writer's last check and before its swap. `probes.hold` loads a table
// whose commit stands still just there, while some code of ours runs. Alice appends February. While
// she is held, Bob loads the table and appends March *from a second Java process*, which has been
// waiting since `Probes.start()`.
//
// A commit is *acknowledged* when `commit()` returns with no exception. The rule that we test is the
// D of ACID: whatever was acknowledged is in the table.

void race(Map<String, String> properties) {
  Table table = probes.open(properties).loadTable(Shop.ORDERS);
  DataFile february = Rows.write(table, "2026-02", Shop.orders("2026-02"));
  DataFile march = Rows.write(table, "2026-03", Shop.orders("2026-03"));

  Action bob = () -> probes.appendElsewhere("Bob", properties, Shop.ORDERS, march);
  Table alice = probes.hold("Alice", properties, Shop.ORDERS,
      () -> Show.outcome("Bob  ", bob));
  Show.outcome("Alice", () -> alice.newAppend().appendFile(february).commit());

  table.refresh();
  Rows.files(table).forEach(f -> System.out.println("  has " + Show.name(f.location())));
}

race(jdbc);

// Alice was held after `JdbcCatalog` had looked at the row, and before its `UPDATE`. That look was
// out of date when she went on, and it did not matter: the `UPDATE` compares the pointer itself.
// It changed no row, her append tried again as in lesson 8, and the table has all three months.
//
// picture::race[title="JDBC: the swap itself turns Alice away, and she retries"]

// [#lost-commit]
// == The same race, with no database
//
// [predict]
// ====
// Alice has found `v3.metadata.json` free, and is held before her rename. Bob commits. What happens
// when Alice goes on?
//
// * [ ] Her rename fails, she retries, and the table has all three months.
// * [x] Both are told that they succeeded, and one month is missing.
// * [ ] The two metadata files get mixed, and the table can no longer be read.
//
// Bob also finds the number free, and takes it. On a local disk, a rename replaces a file that is in
// its way, and reports success. So Alice's `v3` takes the place of Bob's, and hers was built from
// `v2`, which knows nothing of March.
// ====

race(hadoop);

// Two acknowledged commits, and March is gone. The check and the rename are two steps, so together
// they are no compare-and-swap. The kit chose only *when* things happened: the commit code is
// Iceberg's, and the rename is that of Hadoop's own local file system. (The kit keeps that file
// system from setting permissions, for which it would run an outside program.)
//
// picture::race[title="Hadoop: both writers turn v2 into v3, and neither is rejected"]
//
// Why did Bob need a process of his own? The Hadoop catalog does take a lock around those two steps,
// but by default that lock lives in the memory of one JVM. Two threads wait for each other, so a
// test with threads passes. Two jobs have a lock each.

// [#no-trace]
// == Could a careful reader notice?
//
// People who must live with this catalog often harden their readers: retry a failed load, or fall
// back to the snapshot before. Let us see what such a reader has to go on.

Table damaged = probes.open(hadoop).loadTable(Shop.ORDERS);
showVersions();
Show.snapshots(damaged);
Show.outcome("reading every row", () -> Rows.read(damaged));
System.out.println("March's file is on disk: " +
    damaged.io().newInputFile(damaged.location() + "/data/2026-03.parquet").exists());

// Nothing. There is no gap in the numbers and no error to retry. The history has January and
// February, and Bob's snapshot is not there to fall back to. His data file is now an orphan, and
// will go with the next removal of orphans. To find such a loss, compare the table with what the
// writers were told. That is the probe you will mend in the exercises.
//
// The mend has to be on the writers' side: only ever one writer, a lock that all of them share (the
// `lock-impl` property), or another catalog.

// [#guarantees]
// == The table of guarantees
//
// `probes.run` makes five such experiments in a namespace of its own, and removes it afterwards.
// Two you have seen. For a *torn read*, the second process lists the table's files at each point
// where an overwrite can be held, and after it, and must find all the old or all the new. A
// multi-table commit meets a rival on one of its two tables, and must change both or neither. A
// renamed table must be the same table, under the new name only.

var found = new LinkedHashMap<String, Map<String, String>>();
for (var properties : List.of(jdbc, rest, hadoop)) {
  found.put(properties.get("type"), probes.run(properties, 3));
}

var rows = new ArrayList<List<String>>();
for (String fault : found.get("jdbc").keySet()) {
  found.forEach((type, seen) ->
      rows.add(List.of(type.equals("jdbc") ? fault : "", type, seen.get(fault))));
}
Show.grid(List.of("fault", "catalog", "result"), rows);

var names = Map.of("jdbc", "SQLite", "rest", "REST", "hadoop", "Hadoop on a local disk");
found.forEach((type, seen) -> seen.forEach((fault, result) ->
    Scratch.cell("guarantees", names.get(type), fault, result))); // for "Which catalog?"

// Only the Hadoop catalog lost commits, and it did so in every try. That is no rate: we forced the
// timing. In production the gap is short, so the loss is rare, which makes it the harder to find.
// Its readers saw nothing torn, as the table is whole at every moment. It cannot rename a table,
// since the name *is* the folder. And only REST offers a commit to several tables.

// [#blind-spot]
// == Why the table never says "safe"
//
// Lesson 15 tore a commit on a server that checks all tables and then commits to them one by one. We
// switch our server to that, and probe it again.
//
// [predict]
// ====
// We know that this server can tear a multi-table commit. What does the probe report?
//
// * [x] Not observed.
// * [ ] Observed in every try.
// * [ ] Not offered.
//
// The probe's rival commits before the request is sent, so the server's first check rejects the
// whole request. To tear it, the rival must land between the server's two swaps, and no client can
// hold a server there.
// ====

server.transactions(RestServer.Transactions.ONE_BY_ONE);
String careless = probes.run(rest, 2).get("multi-table commit torn");
System.out.println("multi-table commit torn: " + careless);

// One observation proves a fault. No number of clean tries proves that there is none. For that you
// need a reason, such as "the database compares and swaps in one statement", and the probe is how
// you check the reason. Of a REST server, ask its makers how it commits.

// [#two-pointers]
// == The mistake: a move that leaves two pointers
//
// A choice of catalog is not for ever. A catalog holds only the pointer, so `registerTable` can hand
// a table to another one with no data copied. We move the kiosks from the Hadoop catalog to the
// database. But one job still has the old settings.

Table old = probes.open(hadoop).loadTable(Shop.createStores(probes.open(hadoop)));
String pointer = ((HasTableOperations) old).operations().current().metadataFileLocation();
Table moved = probes.open(jdbc).registerTable(Shop.STORES, pointer);

Show.outcome("new job", () -> moved.updateSchema().addColumn("region", text).commit());
Show.outcome("old job", () -> old.updateSchema().addColumn("manager", text).commit());
Show.columns("jdbc  ", moved.schema());
Show.columns("hadoop", old.schema());

// This is the race that every catalog rejected in our first probe, and now both sides win. Each
// catalog guards its own pointer and knows of no other. One table has become two that share their
// files, so a clean-up of either can delete what the other needs. You can spot it by `uuid()`, which
// is the same for both, while their pointers differ.
//
// So a move has an order: stop the writers, register the *current* metadata file in the new catalog,
// and only then remove the old entry, with `dropTable(id, false)` to keep the files.

// [#drop-the-old]
// == Removing the old entry
//
// [predict]
// ====
// We drop the table from the Hadoop catalog, with `false` for "do not purge". What becomes of the
// table that we registered in the database?
//
// * [ ] It is now the only one, and reads as before.
// * [ ] The drop is refused, as the files are in use.
// * [x] Its files are gone.
//
// In the Hadoop catalog the folder is the entry. To drop a table it deletes the folder, whatever you
// say about purging.
// ====

probes.open(hadoop).dropTable(Shop.STORES, false);
Show.outcome("reading", () -> Rows.read(probes.open(jdbc).loadTable(Shop.STORES)));

probes.close();
server.close();

// The JDBC catalog would have deleted one row. When you leave a Hadoop catalog, never drop the old
// table: take that catalog out of every job's settings. Or create a new table elsewhere and copy the
// rows, at the price of the history.

// [#which-catalog]
// == Which catalog?
//
// The probes say what a catalog does. What it costs you depends on four questions. What must you
// keep running? What must be open on the network? How many processes write? Which engines must find
// the tables? Count writers with care: a nightly clean-up, a backfill from a laptop, and a job that
// is restarted while its last run is still alive are writers too.
//
// Hadoop:: Nothing to run, and nothing to reach but the storage. Iceberg's docs allow it only on
// file systems with an atomic rename, such as Hadoop's own, HDFS, and call concurrent writes unsafe
// on a local disk and on S3. The spec has deprecated its way of committing.
// JDBC on SQLite:: Nothing to run and no port, and yet a real compare-and-swap, also between
// processes, as Bob showed. The catalog is a file, so it suits programs on one machine.
// JDBC on a database server:: One database, which you may have already. Every client, even one that
// only reads, needs a route to it, its driver and a login.
// REST:: A service and the store behind it, unless you rent one. Clients reach it over HTTP, and
// need no driver or database login. The protocol has multi-table commits, and lets a server hand out
// credentials for the storage. What a given server does of that is for you to find out.
//
// What follows is advice, and no measurement.
//
// *One writer and a few readers.* On one machine, take JDBC on SQLite: it is as little to run as the
// Hadoop catalog, and it survives the day on which a second writer turns up. On several machines,
// take JDBC on a database that you already run and back up, if all of them can reach it privately.
// If your readers can reach only the storage, do not open a database to the internet for them. A
// REST catalog is made for that. The Hadoop catalog can serve there too, but only while something
// *enforces* a single writer, as nothing will tell you when there were two.
//
// *Several teams, writers or engines.* Take a REST catalog. You no longer want to hand a database
// login to every client, and each engine or language needs just the one protocol. If your company
// already runs a Hive Metastore or AWS Glue, Iceberg has catalogs for those too, which we did not
// probe. Whichever you take, probe it, and back it up: it alone knows which metadata file is current.

// [#which-engine]
// == Which engine?
//
// An *engine* turns a query into reads and writes of files. It is a separate choice, and an easier
// one to change, since several engines can share the tables of one catalog. Start with the least
// that does the job.
//
// None:: The Java API, as in all lessons so far. You get commits, time travel and scans inside your
// own program, with nothing to run. You get no SQL: sums and joins are your own loops, on one
// machine. That is enough to load files and to compute a few known reports.
// Spark as a library:: One more dependency, a large one, which runs inside your job and ends with
// it. Iceberg's docs call Spark the engine with the most Iceberg features: SQL with `MERGE`, and
// procedures for maintenance. Take it when you want SQL in scheduled jobs, and can wait for it to
// start each time.
// A standing Trino or Dremio cluster:: Iceberg's docs describe both as engines for interactive SQL.
// We ran neither. A cluster is a service to size, secure and pay for while it idles, so take one
// when people and dashboards ask questions all day. Look up which catalogs it supports *before* you
// settle on yours.

// [#limits]
// == Where the guarantee ends
//
// * The table is about these three set-ups: SQLite, the kit's REST server over SQLite, and a local
// disk. "REST" is a protocol, and another server may behave otherwise.
// * A probe can hold only the client. For REST, the last moment that it can reach is before the
// request is sent, and the server's own gaps stay unseen.
// * The lost commit needs a rename that replaces. The spec names HDFS as a file system on which the
// scheme works. We did not run that, nor an object store.
// * Nothing here measured speed, access control, or what happens when the catalog itself crashes.
// * No catalog protects a table that a second catalog also points to.

// == Summary
//
// You can now write a probe, tell "not observed" from "safe", and explain how the Hadoop catalog
// loses an acknowledged commit. You can move a table between catalogs, and choose a catalog and an
// engine from what your team must run, expose and share. The next part turns to tables that grow.
//
// [reflect]
// ====
// A colleague wants to keep the Hadoop catalog: "I ran a test with fifty threads and lost nothing,
// we have had no error in a year, and our readers retry anyway." What do you answer?
//
// None of the three is evidence. Threads in one JVM share the catalog's lock, which two jobs do not.
// A lost commit raises no error, so a year without errors is what you would see either way. And a
// reader has nothing to retry, as the table is valid. Ask what enforces a single writer, counting
// maintenance and restarts. If nothing does, register the tables in a catalog that can compare and
// swap, and do not drop them from the old one.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#file-system-tables[file system tables] in the spec, and in the
// docs https://iceberg.apache.org/docs/latest/java-api-quickstart/#using-a-hadoop-catalog[the Hadoop catalog],
// https://iceberg.apache.org/docs/latest/jdbc/[the JDBC catalog],
// https://iceberg.apache.org/rest-catalog-spec/[the REST protocol],
// https://iceberg.apache.org/docs/latest/spark-procedures/#register_table[registering a table],
// https://iceberg.apache.org/docs/latest/spark-getting-started/[Spark] and
// https://iceberg.apache.org/vendors/[vendors' engines].
