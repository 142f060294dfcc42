// = The Hive Metastore
// :part: Labs
// :summary: Find the pointer in a real metastore, watch its lock at work, and see who can ignore it.
// :lab-download: 25 MB
//
// Many companies had a catalog long before they had Iceberg. The *Hive Metastore* is a service that
// lists tables, with their columns and folders, and most engines can talk to it. If yours runs one,
// it is the obvious home for your pointers. But it was not built for them. Its call to change a
// table, `alter_table`, takes a whole new description and stores it over the old one. How do you get
// a compare-and-swap out of that?
//
// The way a kiosk's staff share one cash book: whoever wants to write takes the key from its hook,
// checks the last entry, writes, and hangs the key back. That works well, as long as everybody goes
// for the key.

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.*;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.hive.HiveCatalog;
import org.apache.thrift.server.TThreadPoolServer;
import workbook.kit.*;

// [#server]
// == A metastore of our own
//
// You may skim this step. It starts Hive's own metastore on 127.0.0.1. A metastore keeps its entries
// in a SQL database, here Derby in the scratch folder, and clients call it through *Thrift*, a
// binary protocol for remote calls.

var probes = Probes.start();
var settings = new HiveConf();
{
  Path home = Scratch.folder();
  java.util.logging.LogManager.getLogManager().reset();
  System.setProperty("derby.stream.error.file", home.resolve("derby.log").toString());
  System.setProperty("derby.system.durability", "test");
  Map.of(
      "javax.jdo.option.ConnectionURL", "jdbc:derby:" + home + "/derby;create=true",
      "javax.jdo.option.ConnectionDriverName", "org.apache.derby.jdbc.EmbeddedDriver",
      "hive.metastore.uris", "",
      "hive.metastore.warehouse.dir", Scratch.warehouse(),
      "hive.metastore.schema.verification", "false",
      "hive.metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName(),
      "datanucleus.schema.autoCreateAll", "true",
      "datanucleus.connectionPoolingType", "DBCP").forEach(settings::set);
  org.apache.hadoop.hive.metastore.txn.TxnDbUtil.prepDb(settings);
}

// We add one thing, at the server's door. It notes the name of each call in `calls`, and if `before`
// has an action for that name, runs it once before the call goes in.

var calls = new CopyOnWriteArrayList<String>();
var before = new ConcurrentHashMap<String, Action>();
var clients = new CopyOnWriteArrayList<Socket>();
ServerSocket port = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1")) {
  public Socket accept() throws IOException {
    Socket client = super.accept();
    clients.add(client);
    return client;
  }
};

TThreadPoolServer serve() throws Exception {
  IHMSHandler real = RetryingHMSHandler.getProxy(
      settings, new HiveMetaStore.HMSHandler("workbook", settings, false), false);
  var door = (IHMSHandler) Proxy.newProxyInstance(IHMSHandler.class.getClassLoader(),
      new Class<?>[] {IHMSHandler.class}, (proxy, method, arguments) -> {
        String call = method.getName().replaceAll("_req$|_with_.*", "");
        calls.add(call);
        Action action = before.remove(call);
        if (action != null) { action.run(); }
        try {
          return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
          throw e.getCause();
        }
      });
  var server = new TThreadPoolServer(
      new TThreadPoolServer.Args(new org.apache.thrift.transport.TServerSocket(port)).
          processor(new TSetIpAddressProcessor<>(door)));
  new Thread(server::serve).start();
  return server;
}
var server = serve();
String uri = "thrift://127.0.0.1:" + port.getLocalPort();
System.out.println(uri);

// [#pointer]
// == Where the pointer lives
//
// `HiveCatalog` needs the metastore's address, and knows nothing of the database behind it. We
// create the orders as always. Then we look at them through Hive's own client, which has never
// heard of Iceberg.

var properties = Map.of(
    "type", "hive",
    "uri", uri,
    "warehouse", Scratch.warehouse(),
    "io-impl", NioFileIO.class.getName());
var catalog = new HiveCatalog();
catalog.setConf(new org.apache.hadoop.conf.Configuration());
catalog.initialize(Scratch.CATALOG_NAME, properties);
Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));

var hive = new HiveMetaStoreClient(new HiveConf() {{ set("hive.metastore.uris", uri); }});
var entry = hive.getTable("shop", "orders").getParameters();
for (var key : List.of("table_type", "metadata_location", "previous_metadata_location")) {
  System.out.println(key + " = " + Show.name(entry.get(key)));
}

// Our namespace is what Hive calls a database. Each Hive table has *parameters*, a free map of
// strings, and the pointer is one of them. (We print only the last part of each location.)
// `table_type` tells an engine to follow that pointer, and not to list the table's folder as it
// would for a Hive table. Iceberg also copies the columns into the entry, for Hive's tools to show,
// but the metadata file is what counts.

// [#one-commit]
// == One commit, call by call
//
// Here is what the server is asked while we add a column.

UpdateSchema change = orders.updateSchema().addColumn(
    "note", org.apache.iceberg.types.Types.StringType.get());
calls.clear();
change.commit();
var oneCommit = List.copyOf(calls);
oneCommit.forEach(System.out::println);

// The new metadata file is written before any of these. Then the client takes a *lock* on the
// table's name, which the metastore grants to one client at a time. It reads the entry, and
// compares the pointer with the one it started from. If they are equal it stores the new entry, and
// in any case it unlocks. So the comparison happens in the client, and only the lock makes one step
// of the comparison and the swap.

// [#lock]
// == A rival meets the lock
//
// The worst moment is now between Alice's comparison and her `alter_table`. We hold that call at the
// server's door. Meanwhile Bob appends from a second JVM, and we ask the metastore for its locks.
// Each race gets a table of its own, with January in it.

Table withJanuary(TableIdentifier id) {
  Table table = catalog.createTable(id, Shop.ORDERS_SCHEMA);
  Rows.append(table, "2026-01", Shop.orders("2026-01"));
  return table;
}
DataFile month(Table table, String month) {
  return Rows.write(table, month, Shop.orders(month));
}
var pointers = new HashMap<String, String>();
void showMonths(TableIdentifier id) throws Exception {
  pointers.put(id.name(),
      hive.getTable("shop", id.name()).getParameters().get("metadata_location"));
  Rows.files(catalog.loadTable(id)).
      forEach(file -> System.out.println("  has " + Show.name(file.location())));
}

// [predict]
// ====
// Bob has loaded the same version as Alice, and asks for the lock while she has it. How does his
// append go?
//
// * [ ] He waits, gets the lock, and his first attempt succeeds.
// * [x] He waits, gets the lock, is rejected, and succeeds on a retry.
// * [ ] He cannot even load the table until Alice is done.
//
// Loading takes no lock. Bob built his metadata file before he asked for one, so when his turn
// comes, the pointer has moved and that file is stale. The lock covers the swap, and not the work
// before it.
// ====

var locks = new CopyOnWriteArrayList<String>();
{
  var id = TableIdentifier.of("shop", "locked");
  Table table = withJanuary(id);
  DataFile february = month(table, "2026-02"), march = month(table, "2026-03");
  var bob = new FutureTask<>(
      () -> probes.appendElsewhere("Bob", properties, id, march), 0);
  var bobWaits = new CompletableFuture<Void>();
  var aliceIsDone = new CompletableFuture<Void>();

  before.put("alter_table", () -> {
    Scratch.note("Alice", "has the lock, and has compared");
    new Thread(bob).start();
    bobWaits.get(2, TimeUnit.MINUTES);
    hive.showLocks(new ShowLocksRequest()).getLocks().forEach(lock ->
        locks.add(lock.getTablename() + " " + lock.getType() + " " + lock.getState()));
  });
  before.put("check_lock", () -> {
    Scratch.note("Bob", "waits for the lock");
    bobWaits.complete(null);
    aliceIsDone.get(2, TimeUnit.MINUTES);
  });

  Table alice = Scratch.drawn("Alice", table);
  Show.outcome("Alice", () -> alice.newAppend().appendFile(february).commit());
  aliceIsDone.complete(null);
  Show.outcome("Bob  ", () -> bob.get());
  showMonths(id);
}
locks.stream().sorted().forEach(lock -> System.out.println("lock meanwhile: " + lock));

// One lock was granted and one was queued, and Bob kept asking with `check_lock` whether it was his
// turn. All three months are in the table. This is still optimistic concurrency: the loser is told,
// and an append retries by itself.
//
// picture::race[title="Bob waits for the lock, finds the pointer moved, and retries"]

// [#mixed]
// == The mistake: one job without locks
//
// Locks have a price. If a writer is killed while it has one, the others wait until the metastore
// expires it. So Iceberg has a Hadoop setting that turns them off, and after one such bad night
// Bob's team sets it, for their job alone. (The kit passes properties that start with `hadoop.` to
// Hadoop.)

var noLocks = new HashMap<>(properties);
noLocks.put("hadoop.iceberg.engine.hive.lock-enabled", "false");

void race(String name, Map<String, String> alices,
    Map<String, String> bobs) throws Exception {
  var id = TableIdentifier.of("shop", name);
  Table table = withJanuary(id);
  DataFile february = month(table, "2026-02"), march = month(table, "2026-03");
  Table alice = Scratch.drawn("Alice", probes.open(alices).loadTable(id));

  before.put("alter_table", () -> {
    Scratch.note("Alice", "has compared");
    Show.outcome("Bob  ", () -> probes.appendElsewhere("Bob", bobs, id, march));
  });
  Show.outcome("Alice", () -> alice.newAppend().appendFile(february).commit());
  showMonths(id);
}

// [predict]
// ====
// Alice has the lock and has compared, and is held as before. Bob commits without locks. What
// happens?
//
// * [ ] The metastore refuses Bob's change, as the table is locked.
// * [ ] Bob gets in, and Alice is rejected and retries.
// * [x] Both are told that they succeeded, and March is gone.
//
// The lock stops only those who ask for it, and `alter_table` does not look at it. Alice has made
// her comparison already, so she stores her entry over Bob's.
// ====

race("mixed", properties, noLocks);

// This is the lost commit of lesson 16, on a catalog that was sound a step ago, and again nobody saw
// an error. To spot the risk, compare that setting across all the jobs and engines that write.
//
// picture::race[title="Bob takes no lock, and Alice overwrites his commit"]

// [#no-locks]
// == The mend: everybody the same way
//
// Why is there such a setting at all? Newer metastores, ours among them, can make the comparison
// themselves. A client without locks sends the pointer that it expects along with `alter_table`, and
// the server refuses if it finds another. A client with locks sends none. We run the same race, with
// both writers on the new way.

race("lockless", noLocks, noLocks);

// The server turned Alice away, and she retried. Either way works, and the mixture does not. The
// table property `engine.hive.lock-enabled` overrides each client's setting, so it is the place to
// settle this for all writers of a table. Turn locks off only if your metastore has that check,
// which Hive knows as HIVE-26882. An older one ignores the expected pointer, and then nothing
// guards the swap.
//
// picture::race[title="With no locks at all, the metastore itself rejects Alice"]

// [#guarantees]
// == The probes
//
// Last come the five probes of lesson 16, with the default settings. Then we stop the server.

Map<String, String> found = probes.run(properties, 3);
found.forEach((fault, result) -> Scratch.cell("guarantees", "Hive", fault, result));
Show.grid(List.of("fault", "result"),
    found.entrySet().stream().map(e -> List.of(e.getKey(), e.getValue())).toList());

probes.close();
catalog.close();
hive.close();
server.stop();
for (Socket client : clients) { client.close(); }

// No fault showed, although you have just seen this very server lose a commit. The probes give both
// writers the same settings, and can hold a Hive client only before it asks for the lock. "Not
// observed" is a statement about the set-up that was probed.

// [#limits]
// == Where the guarantee ends
//
// * A lock is kept alive by heartbeats from its client, and expires without them. A writer that
// stalls for that long, after its comparison, is no longer protected. We did not run that.
// * Anyone who may call `alter_table` can move the pointer. Our server asks for no login and
// encrypts nothing, which is Hive's default.
// * Every client needs Hive's libraries and a route to the Thrift port. You run the service, and
// back up the database behind it.
// * A commit covers one table.
// * This was Hive 2.3 on Derby. Without locks, a metastore on MySQL or MariaDB needs a further fix,
// HIVE-28121.

// == Summary
//
// You can now connect to a Hive Metastore, find a table's pointer in it, and tell its two ways of
// guarding the swap apart: a lock around the client's comparison, or a comparison in the server.
//
// [reflect]
// ====
// Your metastore is new enough to do without locks. A colleague plans to turn them off job by job,
// over a week, "to keep the risk small". What do you answer?
//
// That week is the risk. While some writers of a table lock and others do not, one that locks can
// overwrite a commit of one that does not, with no error. Switch all writers of a table together:
// check that each is recent enough to know the table property, stop them, set it, and start them
// again.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/docs/latest/java-api-quickstart/#using-a-hive-catalog[the Hive catalog] and
// https://iceberg.apache.org/docs/latest/catalog-properties/#hive-metastore-configuration[its lock settings]
// in the docs, and https://iceberg.apache.org/spec/#metastore-tables[metastore tables] in the spec.
