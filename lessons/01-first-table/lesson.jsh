// = Your first table
// :part: What a table is
// :summary: Open a catalog, create a table, write a Parquet file, commit it and read it back.
//
// You work for a small chain of coffee kiosks. Its records are kept in files, which is cheap, and
// any program can read them. But a folder of files cannot answer simple questions. Which files
// count? Is that one still being written? Do they all have the same columns? A database knows such
// things, at the price of keeping your data behind its own server.
//
// Apache Iceberg gives you the answers without the server. It is a *table format*: a set of rules
// for describing files as a table, and a library that follows those rules inside your own program.
// What a database does in one process is split into three parts:
//
// Storage:: A disk or an object store such as S3. It holds the *data files*, with the rows, and
// the *metadata*, which are more files that say which data files make up the table.
// The catalog:: A small directory. Given a table's name, it tells you where the table's current
// metadata is.
// Readers and writers:: Programs that ask the catalog and then go to the storage themselves. That
// can be a query *engine* such as Spark or Trino. Here it is a few lines of Java.
//
// Think of a lending library. The books are on the shelves, the index says what the library has,
// and you fetch a book yourself. If you leave a book of your own on a shelf, it is in the building,
// but nobody who uses the index will ever find it. In this lesson you build all three parts, and
// see the exact moment at which a file becomes part of a table.

import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.*;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

// The last import is not Iceberg. It is this workbook's *kit*, a few helpers for the chores:
// `Scratch` is a folder that is thrown away after each run, `Show` prints, `Shop` has sample data
// and `Rows` has short forms for reading and writing.

// [#catalog]
// == Open a catalog
//
// Iceberg comes with several kinds of catalog. `JdbcCatalog` keeps its directory in a SQL database,
// and with SQLite that is one file, with nothing to install. It needs a name and three settings:
// the database, the *warehouse* (the folder under which new tables go), and a `FileIO`, which is
// the class through which Iceberg reaches the storage. Ours uses the local disk.

var settings = Map.of(
    "uri", Scratch.jdbcUri(),
    "warehouse", Scratch.warehouse(),
    "io-impl", NioFileIO.class.getName());

var catalog = new JdbcCatalog();
catalog.initialize(Scratch.CATALOG_NAME, settings);
catalog.createNamespace(Namespace.of("shop"));

System.out.println("name:       " + catalog.name());
System.out.println("warehouse:  " + Scratch.warehouse());
System.out.println("namespaces: " + catalog.listNamespaces());

// A *namespace* is a group of tables, like a schema in PostgreSQL or a database in MySQL.
//
// Paths, ids and times differ in every run, so the workbook prints a stable *alias* in their place:
// `<scratch>` here, and soon `<uuid-1>` and `<snapshot-1>`. Within a lesson, the same alias always
// stands for the same value. In your own programs you will see the real ones.

// [#create]
// == Create a table
//
// The first table lists the kiosks. Its *schema* is the list of its columns. `required` means what
// `NOT NULL` means in SQL, and `optional` allows nulls.

var text = Types.StringType.get();
var storesId = TableIdentifier.of("shop", "stores");

Table stores = catalog.createTable(storesId, new Schema(
    Types.NestedField.required(1, "store_id", Types.IntegerType.get()),
    Types.NestedField.required(2, "name", text),
    Types.NestedField.optional(3, "city", text)));

Show.schema(stores.schema());
System.out.println("\nIn " + stores.location() + ":");
Show.files(stores);

// The whole table is one JSON file so far, and the catalog has noted where it is.
//
// One thing is new if you come from SQL: each column has a number, its *field id*. Iceberg finds a
// column in a data file by that number, and the name is only a label for people. This will trip us
// up at the end of this lesson, and pay off in lesson 5.

// [#write]
// == Write a data file
//
// There is no `INSERT` here. You make the rows, and you write the file. A row is a `Record`, and
// `copy` fills in an empty one by column name.

var blank = GenericRecord.create(stores.schema());
List<Record> kiosks = List.of(
    blank.copy("store_id", 1, "name", "Harbour", "city", "Lisbon"),
    blank.copy("store_id", 2, "name", "Station", "city", "Porto"),
    blank.copy("store_id", 3, "name", "Campus", "city", "Lisbon"));

// The file is in *Parquet*, the usual format for analytics. It stores the values column by column,
// so a query that needs two columns of fifty reads only those two. The method below asks the table
// where a new file should go, writes the rows and closes the writer. (`withSpec` says how the table
// is split into groups of files. Ours is not split, and none will be until lesson 17.)

DataFile write(Table table, Schema schema, String name, List<Record> rows)
    throws IOException {
  String location = table.locationProvider().newDataLocation(name);
  DataWriter<Record> writer = Parquet.writeData(table.io().newOutputFile(location)).
      schema(schema).
      withSpec(table.spec()).
      createWriterFunc(GenericParquetWriter::create).
      build();
  try (writer) {
    rows.forEach(writer::write);
  }
  return writer.toDataFile();
}

DataFile file = write(stores, stores.schema(), "kiosks.parquet", kiosks);
System.out.println(file.format() + " file with " + file.recordCount() + " rows\n");
Show.files(stores);

// The `DataFile` that you get back holds no rows. It is a description of the file: where it is, how
// many rows it has, and some statistics. You can ask for it only after the writer is closed.
//
// The dots at the ends of the lines are a habit for JShell, which runs a line as soon as it looks
// complete. In a Java class you can put them where you like.

// [#uncommitted]
// == Read the table
//
// `IcebergGenerics` is Iceberg's plain Java reader. It starts a *scan*, a read of the table, which
// holds files open and so must be closed. To be sure of the latest state, we load the table from
// the catalog each time.
//
// [predict]
// ====
// The Parquet file is complete, and it lies in the table's own `data` folder. What does a scan
// find?
//
// * [ ] The three kiosks.
// * [x] No rows, and no error.
// * [ ] An error, as the folder has a file that the table does not know.
//
// A reader never lists the folder. It opens the files that the metadata names, and the metadata
// names none so far. This is the book that was left on the shelf.
// ====

int countStores() throws IOException {
  int count = 0;
  try (var scan = IcebergGenerics.read(catalog.loadTable(storesId)).build()) {
    for (Record row : scan) {
      count++;
    }
  }
  return count;
}

System.out.println(countStores() + " rows");
System.out.println("current snapshot: " + stores.currentSnapshot());

// "I wrote the file, and the table is still empty" is the first thing that goes wrong for many
// people. You can spot it in the second line. A *snapshot* is one version of a table's contents:
// the full set of data files that belonged to it at one moment. This table has none yet.

// [#commit]
// == Commit
//
// To add the file, start an *append*, hand it the file's description, and *commit*. A commit writes
// new metadata, and then has the catalog point to it. Until `commit()` is called, the append is
// only a plan in your program's memory.

AppendFiles append = stores.newAppend().appendFile(file);
System.out.println("before commit(): " + countStores() + " rows");

append.commit();
System.out.println("after commit():  " + countStores() + " rows");
System.out.println("current snapshot: " + stores.currentSnapshot().snapshotId() + "\n");
Show.files(stores);

// The Parquet file was not moved, copied or changed. What changed is that there is now a path from
// the catalog down to it, through the three new files in `metadata`. The next lesson opens each.
//
// picture::tree[table=shop.stores,title="After the commit, the catalog leads to the data file"]

// [#query]
// == Read it from another connection
//
// A second program needs only the same name and settings. This one asks for
// `SELECT name, city FROM shop.stores WHERE city = 'Lisbon'`. `Show.rows` prints a scan and closes
// it. It also sorts the rows, since a scan promises no order.

var second = new JdbcCatalog();
second.initialize(Scratch.CATALOG_NAME, settings);

Show.rows(IcebergGenerics.read(second.loadTable(storesId)).
    select("name", "city").
    where(Expressions.equal("city", "Lisbon")).
    build());

// The reader never spoke to the writer. All that they share is a database file and a folder, and
// the reader could as well have been written in Python.

// [#other-name]
// == A mistake: the tables have vanished
//
// A colleague copies your settings exactly, and gives the catalog a name that she likes better.

var renamed = new JdbcCatalog();
renamed.initialize("coffee", settings);

System.out.println("namespaces: " + renamed.listNamespaces());
Show.outcome(() -> renamed.loadTable(storesId));
System.out.println();
Show.sql("SELECT catalog_name, table_namespace, table_name FROM iceberg_tables");

// `Show.outcome` runs something and prints how it ended, and `Show.sql` queries the SQLite file.
// Nothing is lost. One database can hold several catalogs, so `JdbcCatalog` makes its name a part
// of every table's key. When tables vanish, run that query, and use the name that you find there in
// every program. Do not create the table again: with the same warehouse, the two tables would share
// one folder.

// [#own-schema]
// == A mistake: writing with your own schema
//
// For a table of suppliers, you number the fields in tens, to leave room for more. You create the
// table from that schema, and write the file with the very same object.
//
// [predict]
// ====
// This time you do commit. What do you read back?
//
// * [ ] The supplier, as written.
// * [ ] Nothing: the commit is refused.
// * [x] One row, with a null in every column.
//
// `createTable` takes your names and types, but gives out field ids of its own, from 1. The file is
// written with your ids. A commit does not open the data file, so nobody notices. Then the reader
// looks for fields 1 and 2, finds neither, and fills in nulls.
// ====

var mine = new Schema(
    Types.NestedField.optional(10, "name", text),
    Types.NestedField.optional(20, "country", text));
Table suppliers = catalog.createTable(TableIdentifier.of("shop", "suppliers"), mine);

List<Record> beans = List.of(
    GenericRecord.create(mine).copy("name", "Serra Beans", "country", "Brazil"));
DataFile wrong = write(suppliers, mine, "wrong-ids.parquet", beans);
suppliers.newAppend().appendFile(wrong).commit();

Show.rows(IcebergGenerics.read(suppliers).build());
System.out.println("\nmine:  " + mine.asStruct());
System.out.println("table: " + suppliers.schema().asStruct());

// If a column is `required`, the read fails instead. And if your ids are the table's in another
// order, values can turn up in the wrong columns. To spot any of these, print both schemas, as
// here.

// [#tables-schema]
// == The mend: ask the table for its schema
//
// Once a table exists, forget the schema that you created it from, and use `table.schema()`. The
// bad file cannot be edited, so we take it out of the table with another commit, and write it anew.

suppliers.newDelete().deleteFile(wrong).commit();

DataFile right = write(suppliers, suppliers.schema(), "suppliers.parquet", beans);
suppliers.newAppend().appendFile(right).commit();
Show.rows(IcebergGenerics.read(suppliers).build());

// A catalog holds database connections, so close it when you are done.

List.of(catalog, second, renamed).forEach(JdbcCatalog::close);

// [#limits]
// == Where the guarantee ends
//
// * A file that you never commit is invisible, but it still takes up space. Nothing removes it
// unless you ask, as lesson 23 will.
// * A commit believes the description that you give it. It does not check that the file exists, or
// that its columns fit the table.
// * You need both the catalog and the storage. The catalog has no rows, and the folder alone does
// not say which metadata file is the current one.
// * SQLite suits programs on one machine. Lesson 16 helps you choose a catalog for a team.

// == Summary
//
// You can now open a catalog, create a table, and get rows into it in two moves: write a file, then
// commit it. You can read them back, and you know where to look when a table is empty, missing or
// full of nulls.
//
// From here on, lessons use the kit's short forms for what you did by hand. `Scratch.catalog()`
// opens the same `JdbcCatalog`. `Rows.write` writes a data file with the table's schema and commits
// nothing, `Rows.append` writes and commits, and `Rows.read` collects a scan in a list.
//
// [reflect]
// ====
// A nightly job is killed halfway through writing a large Parquet file into a table's `data`
// folder. What do the morning's reports see? What would they see if they read every file in the
// folder?
//
// They see the table as it was before the job. The job never committed, so no metadata names the
// broken file, and no reader opens it. A program that lists the folder would find the file and fail
// on it, or, if the job had finished some files and not others, report part of a night as the
// whole.
// ====
//
// In Iceberg's own words: the https://iceberg.apache.org/spec/#overview[overview] in the spec, and
// the https://iceberg.apache.org/docs/latest/java-api-quickstart/[Java quickstart] and the
// https://iceberg.apache.org/docs/latest/jdbc/[JDBC catalog] in the docs.
