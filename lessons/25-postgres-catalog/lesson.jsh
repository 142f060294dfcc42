// = A catalog in PostgreSQL
// :part: Labs
// :summary: Put the pointer in a real database server, race on it, and see what every client needs.
// :lab-download: 82 MB
// :lab-without: commons-lang3 commons-compress commons-io commons-codec
//
// SQLite has kept our pointers well, but it is a file, and so it serves one machine. Once the loader
// and the reports run on different ones, the pointer must live where all of them can reach it. The
// shortest way there is a database server that your team already runs. What changes when the
// catalog moves into PostgreSQL, and what do you take on with it?
//
// Think of the notebook behind a kiosk's counter, which moves to the head office. The entries are
// the same, and now every kiosk can use it. But each needs a telephone line and must be known
// there, and when the office is shut, nobody can look anything up.

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.sql.*;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.jdbc.JdbcCatalog;
import workbook.kit.*;

// [#server]
// == A server to talk to
//
// You may skim this step, which has no Iceberg in it. It unpacks a real PostgreSQL into the scratch
// folder and starts it on 127.0.0.1, with a random password. If the variable `WORKBOOK_LAB_JDBC_URL`
// is set, it starts nothing and uses that database of yours.

var probes = Probes.start();
var loopback = InetAddress.getByName("127.0.0.1");
var toClose = new ArrayDeque<AutoCloseable>();

String startServer() throws Exception {
  int port;
  try (var free = new ServerSocket(0, 1, loopback)) { port = free.getLocalPort(); }
  Path home = Scratch.folder().resolve("postgres"), data = home.resolve("data");
  var postgres = EmbeddedPostgres.builder().setPort(port).
      setServerConfig("listen_addresses", "127.0.0.1").
      setServerConfig("unix_socket_directories", "").
      setLocaleConfig("locale", "C").setPGStartupWait(java.time.Duration.ofMinutes(1)).
      setOverrideWorkingDirectory(home.toFile()).setDataDirectory(data).start();
  if (File.separatorChar == '/') {
    // PostgreSQL detaches itself. This guard ends it as soon as our JVM is gone.
    String guard = "trap '' HUP INT TERM; exec 3<&0; " +
        "( (read x <&3; kill -QUIT $0) & ); read x";
    String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
    toClose.push(new ProcessBuilder("sh", "-c", guard, pid).start().getOutputStream());
  }
  toClose.push(postgres);
  String password = UUID.randomUUID().toString();
  Files.writeString(data.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 md5\n");
  try (Connection admin = postgres.getPostgresDatabase().getConnection()) {
    admin.createStatement().execute("ALTER USER postgres PASSWORD '" + password + "'");
    admin.createStatement().execute("SELECT pg_reload_conf()");
  }
  return "jdbc:postgresql://127.0.0.1:" + port +
      "/postgres?user=postgres&password=" + password;
}

// The login is split off the address, for a reason that you will see later. A driver's own
// complaints can quote either, so we pass on only their code.

var driverLog = java.util.logging.Logger.getLogger("org.postgresql");
driverLog.setLevel(java.util.logging.Level.OFF);
String given = System.getenv().getOrDefault("WORKBOOK_LAB_JDBC_URL", "");
String url = given.isBlank() ? startServer() : given.strip();
String address = url.split("\\?", 2)[0];
Properties login = org.postgresql.Driver.parseURL(url, null);
String schema = "workbook_" + UUID.randomUUID().toString().replace("-", "");

String ask(Connection session, String sql) throws SQLException {
  try (Statement statement = session.createStatement()) {
    ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
    return result != null && result.next() ? result.getString(1) : null;
  }
}

Connection connect() {
  if (login == null || address.matches(".*[@;&=].*")) {
    throw new IllegalArgumentException("Write WORKBOOK_LAB_JDBC_URL in the form " +
        "jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD");
  }
  login.setProperty("currentSchema", schema);
  try {
    Connection session = DriverManager.getConnection(address, login);
    if (schema.equals(ask(session, "SHOW search_path"))) { return session; }
    session.close();
    throw new IllegalStateException("The server ignores currentSchema, which keeps the " +
        "lab off your tables. Point WORKBOOK_LAB_JDBC_URL past any connection pooler.");
  } catch (SQLException e) {
    throw new IllegalStateException("Cannot connect (SQL state " + e.getSQLState() +
        "). Check the host, port, database, user and password in WORKBOOK_LAB_JDBC_URL.");
  }
}

Connection db = connect();
Scratch.alias(schema, "schema");
System.out.println("Connected to " + db.getMetaData().getDatabaseProductName());

// [#catalog]
// == The same catalog, at another address
//
// The whole catalog is two SQL tables. `JdbcCatalog` creates them if it finds none in the database.
// We create them ourselves, in a PostgreSQL schema with a random name, so that the lab stays apart
// from any catalog that is already there. The last step drops that schema, and nothing else. If you
// leave earlier and the database is yours, drop it yourself.

ask(db, "CREATE SCHEMA " + schema + """

    CREATE TABLE iceberg_tables (
      catalog_name text, table_namespace text, table_name text,
      metadata_location text, previous_metadata_location text, iceberg_type text,
      PRIMARY KEY (catalog_name, table_namespace, table_name))
    CREATE TABLE iceberg_namespace_properties (
      catalog_name text, namespace text, property_key text, property_value text,
      PRIMARY KEY (catalog_name, namespace, property_key))""");
toClose.push(db);
toClose.push(() -> ask(db, "DROP SCHEMA " + schema + " CASCADE"));
System.out.println("Working in the schema " + schema);

// The class is the one from lesson 1, and only its properties differ. Those that start with `jdbc.`
// go to the driver, as `jdbc.user` and `jdbc.password` do here.

var properties = new HashMap<>(Map.of(
    "type", "jdbc",
    "uri", address,
    "jdbc.currentSchema", db.getSchema(),
    "warehouse", Scratch.warehouse(),
    "io-impl", NioFileIO.class.getName()));
login.forEach((key, value) -> properties.put("jdbc." + key, value.toString()));

var catalog = new JdbcCatalog();
catalog.initialize(Scratch.CATALOG_NAME, properties);
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));

String pointer() throws SQLException {
  return ask(db,
      "SELECT metadata_location FROM iceberg_tables WHERE table_name = 'orders'");
}
String january = pointer();
System.out.println(january);

// PostgreSQL holds a location, and no orders. Those are in the warehouse as before, and never pass
// through the database. Its work grows with the number of loads and commits, however large the
// tables get.

// [#swap-by-hand]
// == The compare-and-swap, by hand
//
// All rests on one `UPDATE`, so let us commit without the catalog's help, once. `swap` writes a
// metadata file that follows January's and names an owner, and then moves the pointer if it is still
// on January's. It returns the number of rows that it changed.

int swap(Connection session, String owner) throws SQLException {
  TableMetadata base = TableMetadataParser.read(orders.io(), january);
  String next = orders.location() + "/metadata/00002-" + owner + ".metadata.json";
  TableMetadataParser.write(
      TableMetadata.buildFrom(base).setProperties(Map.of("owner", owner)).build(),
      orders.io().newOutputFile(next));
  try (PreparedStatement update = session.prepareStatement("""
      UPDATE iceberg_tables SET metadata_location = ?, previous_metadata_location = ?
      WHERE table_name = 'orders' AND metadata_location = ?""")) {
    update.setString(1, next);
    update.setString(2, january);
    update.setString(3, january);
    return update.executeUpdate();
  }
}

// Unlike SQLite, PostgreSQL runs many writers at the same time. To make two of them overlap, Alice
// keeps her SQL transaction open after her `UPDATE`. Bob then sends his, from another connection.
//
// [predict]
// ====
// Alice has not committed, so the row that Bob can see still points to January's file. What becomes
// of his `UPDATE`?
//
// * [ ] It matches at once, and whoever commits last wins.
// * [ ] It waits for Alice, and then overwrites her pointer.
// * [x] It waits for Alice, and then changes no row.
//
// Alice's `UPDATE` has locked the row. When she commits, PostgreSQL tests Bob's `WHERE` again, on
// the row as she left it, and it no longer matches.
// ====

var seen = new LinkedHashMap<String, Object>();
try (Connection alice = connect(); Connection bob = connect()) {
  bob.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
  String blocked = "SELECT 1 WHERE pg_blocking_pids(" +
      ask(bob, "SELECT pg_backend_pid()") + ") <> '{}'";
  alice.setAutoCommit(false);
  seen.put("rows that Alice changed", swap(alice, "alice"));

  var bobs = new FutureTask<>(() -> swap(bob, "bob"));
  new Thread(bobs).start();
  while (!bobs.isDone() && ask(db, blocked) == null) { Thread.yield(); }
  seen.put("Bob waits for a lock", !bobs.isDone());
  seen.put("a reader still gets January", pointer().equals(january));

  alice.commit();
  seen.put("rows that Bob changed", bobs.get());
}
seen.forEach((what, value) -> System.out.println(what + ": " + value));
orders.refresh();
System.out.println("owner: " + orders.properties().get("owner"));

// Iceberg takes Alice's file for the table, as a commit is no more than this. The reader did not
// wait. And "no row changed" is what `JdbcCatalog` turns into `CommitFailedException`. Its own
// `UPDATE` also names the catalog and the namespace, and commits at once, so the row is locked for
// an instant, and never while files are being written.

// [#two-processes]
// == Two processes, one pointer
//
// Now for lesson 16's race, with Iceberg's own code. Alice appends February, and is held just before
// her `UPDATE`. Bob appends March from a second JVM, which shares no memory with hers.

DataFile february = Rows.write(orders, "2026-02", Shop.orders("2026-02"));
DataFile march = Rows.write(orders, "2026-03", Shop.orders("2026-03"));

Table held = probes.hold("Alice", properties, Shop.ORDERS, () -> Show.outcome("Bob  ",
    () -> probes.appendElsewhere("Bob", properties, Shop.ORDERS, march)));
Show.outcome("Alice", () -> held.newAppend().appendFile(february).commit());

void showMonths(String label) {
  System.out.println(label + Rows.files(catalog.loadTable(Shop.ORDERS)).stream().
      map(file -> Show.name(file.location())).toList());
}
showMonths("The table has ");
String afterRace = pointer();

// Alice's first `UPDATE` changed no row, and her append tried again on top of Bob's. Both commits
// were acknowledged, and both are there.
//
// picture::race[title="PostgreSQL turns Alice away, and she retries"]

// [#every-client]
// == What every client needs
//
// There is no Iceberg server in front of the database. `JdbcCatalog` runs inside each client, and
// sends the SQL from there. Carol only wants to read, and she can open every file in the warehouse.
// First she has no route to the database, which we play with a port where nothing listens. Then she
// has the route, and no login.
//
// [predict]
// ====
// In which of the two cases can Carol load the table by its name?
//
// * [x] In neither.
// * [ ] In the second, as only a commit needs a login.
// * [ ] In both, as she can take the newest metadata file in the folder.
//
// Only the database knows which file is current. The folder also holds the files of writers who
// lost, such as `00002-bob.metadata.json`, and one of those may well be the newest.
// ====

Table loadWith(Map<String, String> changes) {
  var hers = new HashMap<>(properties);
  hers.putAll(changes);
  try (var own = new JdbcCatalog()) {
    own.initialize(Scratch.CATALOG_NAME, hers);
    return own.loadTable(Shop.ORDERS);
  }
}
var deaf = new Socket();
deaf.bind(new InetSocketAddress(loopback, 0));
String nowhere = "jdbc:postgresql://127.0.0.1:" + deaf.getLocalPort() + "/postgres";

Show.outcome("no route", () -> loadWith(Map.of("uri", nowhere)));
Show.outcome("no login",
    () -> loadWith(Map.of("jdbc.user", schema, "jdbc.password", "")));
Show.outcome("both    ", () -> loadWith(Map.of()));

// The two failures read alike, and the driver's reason is in the exception's cause. So every laptop,
// job and engine that loads a table needs the driver, an open port and a login, and takes up some of
// the server's connections. A login that may update `iceberg_tables` can move the pointer of *every*
// table, as we did by hand. Give readers one that may only `SELECT`.

// [#password-in-uri]
// == The mistake: a password in the address
//
// Look at those messages again: they quote the `uri`. Many examples put the password there. We try
// both places for it, with a made-up one, on a day when the database cannot be reached.

boolean leaks(Map<String, String> changes) {
  try {
    loadWith(changes);
    return false;
  } catch (org.apache.iceberg.jdbc.UncheckedSQLException e) {
    return e.getMessage().contains("made-up");
  }
}
var leaked = List.of(
    leaks(Map.of("uri", nowhere + "?password=made-up")),
    leaks(Map.of("uri", nowhere, "jdbc.password", "made-up")));
deaf.close();
System.out.println("in uri,           the error quotes it: " + leaked.get(0));
System.out.println("in jdbc.password, the error quotes it: " + leaked.get(1));

// It works for months, and the first outage writes the password into every client's log. Search your
// logs for `Failed to connect`. Move the password to `jdbc.password`, and change it.

// [#restore]
// == The database is part of the table
//
// A server can lose its disk. We play a restore from an older backup, by setting the row back to
// what it held in January. No file is touched.

void pointTo(String location) throws SQLException {
  try (PreparedStatement update = db.prepareStatement(
      "UPDATE iceberg_tables SET metadata_location = ? WHERE table_name = 'orders'")) {
    update.setString(1, location);
    update.executeUpdate();
  }
}
pointTo(january);
showMonths("After the restore: ");
pointTo(afterRace);
showMonths("After the repair:  ");

// Acknowledged commits vanished, with no error. A failover to a replica that lags does the same. We
// could repair it because we knew the right file, and because nobody had committed or removed
// orphans in between. So after a restore, keep writers and clean-up jobs stopped until each pointer
// has been checked.

// [#guarantees]
// == The probes
//
// Last come the five probes of lesson 16, unchanged. Then we drop our schema, and stop the server if
// it is ours.

Map<String, String> found = probes.run(properties, 3);
found.forEach((fault, result) ->
    Scratch.cell("guarantees", "PostgreSQL", fault, result));
Show.grid(List.of("fault", "result"),
    found.entrySet().stream().map(e -> List.of(e.getKey(), e.getValue())).toList());

probes.close();
catalog.close();
while (!toClose.isEmpty()) { toClose.pop().close(); }

// These are SQLite's results, and you have seen the reason behind them. PostgreSQL could change two
// rows in one transaction, but `JdbcCatalog` has no call that asks it to.

// [#limits]
// == Where the guarantee ends
//
// * A commit is as durable as the database's own. The lab's server does not wait for its disk, which
// yours must.
// * Our warehouse was a local folder. Clients on several machines also need storage that they share,
// and credentials for it, which this catalog does not hand out.
// * Bob's swap by hand ran at `READ COMMITTED`, PostgreSQL's default. At a stricter level the loser
// gets an error in place of "no row", and still does not overwrite.
// * A connection that breaks during the `UPDATE` leaves the outcome unknown, as in lesson 11.
// * We ran no replica and no real failover, and both processes were on one machine.

// == Summary
//
// You can now point `JdbcCatalog` at a database server, explain why two overlapping swaps cannot
// both win, and list what each client needs: a driver, a route and a login.
//
// [reflect]
// ====
// A partner company wants to read your tables. A colleague says: "They only read, so access to the
// storage will do." What do you answer, and what would you offer?
//
// To load a table by name they must read the pointer, so they would need a route to your database
// and a login. You could send them the location of one metadata file, but that is a fixed version,
// which no commit moves. For lasting access, a REST catalog gives them the pointer over HTTP, and
// the database stays private.
// ====
//
// In their own words: https://iceberg.apache.org/docs/latest/jdbc/[the JDBC catalog] in Iceberg's
// docs, https://iceberg.apache.org/spec/#metastore-tables[commits through a catalog] in the spec, and
// https://www.postgresql.org/docs/14/transaction-iso.html#XACT-READ-COMMITTED[concurrent updates] in
// PostgreSQL's manual.
