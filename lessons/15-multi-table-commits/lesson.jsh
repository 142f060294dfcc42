// = Two tables, one commit
// :part: Catalogs
// :summary: A REST catalog can change several tables at once. Readers can still see half of it.
// :any-rest-catalog: true
//
// Lesson 13 ended badly. Two tables have two pointers, so a change to both took two commits, and
// when the second failed the first stayed. All that we could do was to repair it afterwards. Yet
// such changes are common: a new kiosk and its first orders, or a release that alters two schemas
// which the same reports read.
//
// The last lesson moved the pointers behind one server, and turned a commit into a slip of
// requirements and updates. Now staple two slips together, and tell the clerk: both, or neither.
// That is a *multi-table commit*. This lesson makes one, tries to break it in several ways, and
// succeeds twice.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

var text = Types.StringType.get();
RestServer server = RestServer.start();
RESTCatalog catalog = server.connect("Alice");
RESTCatalog bob = server.connect("Bob");
RESTCatalog observer = server.connect("");

Namespace shop = server.namespace();
if (!catalog.namespaceExists(shop)) catalog.createNamespace(shop);
TableIdentifier stores = TableIdentifier.of(shop, "stores");
TableIdentifier orders = TableIdentifier.of(shop, "orders");
Rows.append(catalog.createTable(stores, Shop.STORES_SCHEMA), "stores", Shop.stores());
Rows.append(catalog.createTable(orders, Shop.ORDERS_SCHEMA),
    "jan", Shop.orders("2026-01"));

void showBoth() {
  Show.columns("stores", observer.loadTable(stores).schema());
  Show.columns("orders", observer.loadTable(orders).schema());
}

// [#stage]
// == Write the slips, and hand in nothing
//
// Alice's release adds `region` to the kiosks, and renames `item` to `product` in the orders. She
// needs each change as a value that she can hold, and lesson 12 has the tool for that: inside a
// transaction, `commit()` only stages. The transaction knows the metadata that it started from and
// the metadata that it has arrived at. From those two, `TableCommit.create` makes a
// *table commit*: one table's name, requirements and updates.

TableCommit stage(TableIdentifier id, Consumer<Transaction> change) {
  BaseTransaction staged = (BaseTransaction) catalog.loadTable(id).newTransaction();
  change.accept(staged);
  return TableCommit.create(id, staged.startMetadata(), staged.currentMetadata());
}

TableCommit addRegion =
    stage(stores, t -> t.updateSchema().addColumn("region", text).commit());
TableCommit renameItem =
    stage(orders, t -> t.updateSchema().renameColumn("item", "product").commit());

renameItem.requirements().forEach(
    r -> System.out.println("if   " + r.getClass().getSimpleName()));
renameItem.updates().forEach(
    u -> System.out.println("then " + u.getClass().getSimpleName()));
System.out.println();
showBoth();

// These are the lists that you saw on the wire, as Java objects, and both tables are as they were.
// Notice what `stage` leaves out: it never calls the transaction's own `commitTransaction()`, which
// would commit that one table there and then. The cast is needed because the `Transaction` interface
// does not give out its metadata.

// [#both.multi-table]
// == Both
//
// The method that takes the slips has the same name, but it belongs to the catalog. It is on
// `RESTCatalog`, and not on the `Catalog` interface: `JdbcCatalog` has nothing like it.

Show.outcome("Alice", () -> catalog.commitTransaction(addRegion, renameItem));
showBoth();

// That was one request, a `POST` to `/v1/transactions/commit`. The server checked both tables'
// requirements, wrote a metadata file for each, and moved both pointers. Each table has one more
// version in its own history, and nothing in either says that the two belong together. The reply
// is empty, so any handle that you hold is now stale: refresh it, or load the table again.

// [#neither.multi-table]
// == Neither
//
// The next release adds `manager` to the kiosks, and renames `product` to `drink`. Alice stages
// both. Before she commits, Bob drops the very column that she means to rename.
//
// [predict]
// ====
// Nobody has touched `stores`, and its change comes first in the request. What do the tables look
// like afterwards?
//
// * [ ] `stores` has `manager`, and the rename fails.
// * [x] `stores` has no `manager`, and `orders` is as Bob left it.
// * [ ] Both changes go in, and the dropped column comes back as `drink`.
//
// The rename requires that the schema of `orders` is still the one that Alice saw. That is no longer
// true, and one failed requirement refuses the whole request. There is nothing to undo in `stores`,
// because nothing was done there.
// ====

TableCommit addManager =
    stage(stores, t -> t.updateSchema().addColumn("manager", text).commit());
TableCommit renameProduct =
    stage(orders, t -> t.updateSchema().renameColumn("product", "drink").commit());

bob.loadTable(orders).updateSchema().deleteColumn("product").commit();

Show.outcome("Alice", () -> catalog.commitTransaction(addManager, renameProduct));
showBoth();

// Compare that with lesson 13, where the first table kept its half. Here no reader could ever have
// seen `manager`, and Alice has nothing to repair.
//
// picture::race[from=both,title="Alice's changes go in as a pair, and are refused as a pair"]

// [#no-retry.multi-table]
// == The mistake: counting on the retry
//
// Rows can be staged just like columns. Alice opens a kiosk at the airport, and commits it together
// with its first order. She writes the two data files once, and stages an append of each. Meanwhile
// Bob appends February's orders.
//
// [predict]
// ====
// Lesson 8 showed that two appends get along: the loser retries, and both go in. And here?
//
// * [ ] Alice's commit succeeds, after a retry that she does not see.
// * [ ] It fails, and succeeds when she sends it a second time.
// * [x] It fails, and fails again when she sends it a second time.
//
// A staged append is a finished snapshot, whose manifest list was made without Bob's file. It
// requires that the current snapshot is still its parent. A plain append recovers by building a new
// snapshot, but a `TableCommit` is only a value, and cannot build itself again.
// ====

DataFile kioskFile(int id, String name) {
  var row = Rows.of(Shop.STORES_SCHEMA, id, name, "Faro");
  return Rows.write(catalog.loadTable(stores), name, List.of(row));
}
DataFile orderFile(long id, int kiosk) {
  var row = Shop.order(id, kiosk, "2026-03-01T07:00", "espresso", 250);
  return Rows.write(catalog.loadTable(orders), "order-" + id, List.of(row));
}
TableCommit append(TableIdentifier id, DataFile file) {
  return stage(id, t -> t.newAppend().appendFile(file).commit());
}

DataFile airport = kioskFile(4, "Airport");
DataFile firstOrder = orderFile(301, 4);
List<TableCommit> opening = List.of(append(stores, airport), append(orders, firstOrder));

Rows.append(bob.loadTable(orders), "feb", Shop.orders("2026-02"));

Show.outcome("first try", () -> catalog.commitTransaction(opening));
Show.outcome("sent again", () -> catalog.commitTransaction(opening));

// You can spot it as you did in lesson 7: every failure expects the same old id. (The message calls
// `main` a branch, for a reason that lesson 21 gives.) The mend is the
// same too. The loop is yours to write, and *staging belongs inside it*. The data files can be used
// again, so another attempt is cheap. The manifests of a refused attempt stay behind as orphans.

Show.outcome("staged again", () ->
    catalog.commitTransaction(append(stores, airport), append(orders, firstOrder)));
System.out.println(Rows.read(observer.loadTable(stores)).size() + " kiosks, "
    + Rows.read(observer.loadTable(orders)).size() + " orders");

// [#guard.multi-table]
// == A requirement of your own
//
// In the last lesson a column was dropped because it looked unused, just as someone began to use
// it. Now that a commit is a value, we can add what was missing. `AssertRefSnapshotID` requires that
// `main`, the name for a table's current snapshot, still points to the snapshot that we read. Alice
// finds `region` empty, and Bob fills it in before she commits.

Table looked = catalog.loadTable(stores);
System.out.println("Alice finds region unused: "
    + Rows.read(looked).stream().allMatch(row -> row.getField("region") == null));

TableCommit drop = stage(stores, t -> t.updateSchema().deleteColumn("region").commit());
TableCommit guarded = ImmutableTableCommit.builder().
    identifier(stores).
    addAllUpdates(drop.updates()).
    addAllRequirements(drop.requirements()).
    addRequirements(new UpdateRequirement.AssertRefSnapshotID(
        "main", looked.currentSnapshot().snapshotId())).
    build();

Rows.append(bob.loadTable(stores), "beach",
    List.of(Rows.of(looked.schema(), 5, "Beach", "Lagos", "Algarve")));

Show.outcome("Alice", () -> catalog.commitTransaction(guarded));
showBoth();

// This time the drop is refused, and Alice can look again. The id must come from the very handle
// that she read, and not from a later load.
//
// The same idea reaches across tables. A table commit may have requirements and no updates at all.
// It then changes nothing, and only guards the others in its request: "append these orders, provided
// that the kiosks are still as I read them". You will use that in an exercise.

// [#between.kit-server]
// == Between the two swaps
//
// Two pointers are still two rows, and the server changes one before the other. What if it fails in
// between? The kit's `betweenSwaps` hook runs at just that moment. Ours looks at both tables as any
// other client would, and then breaks the server.

TableCommit addNote(TableIdentifier id) {
  return stage(id, t -> t.updateSchema().addColumn("note", text).commit());
}

List<Boolean> haveNote() {
  return Stream.of(stores, orders).
      map(id -> observer.loadTable(id).schema().findField("note") != null).toList();
}

List<List<Boolean>> seenBetween = new CopyOnWriteArrayList<>();
server.betweenSwaps(1, n -> {
  seenBetween.add(haveNote());
  throw new IOException("the disk is full");
});

try {
  catalog.commitTransaction(addNote(stores), addNote(orders));
} catch (CommitStateUnknownException e) {
  System.out.println(e.getClass().getSimpleName() + ": " + e.getCause().getMessage());
}
System.out.println("note in stores and orders, between the swaps: " + seenBetween.get(0));
System.out.println("note in stores and orders, afterwards:        " + haveNote());

// The first swap had been made, yet nobody could see it, and it did not last. There is no Iceberg
// magic in that. Our server runs both swaps in one transaction of its database:
//
// [source,sql]
// ----
// BEGIN;
// UPDATE iceberg_tables SET metadata_location = :new_stores
// WHERE  table_name = 'stores' AND metadata_location = :checked_stores;
// UPDATE iceberg_tables SET metadata_location = :new_orders
// WHERE  table_name = 'orders' AND metadata_location = :checked_orders;
// COMMIT;  -- only if each of them changed a row
// ----
//
// Alice got a `500`, so she does not know the outcome, and must look, as in lesson 11. What she does
// know is that she will find both changes or neither.

// [#torn.kit-server]
// == A server that only looks atomic
//
// So the promise is kept by the server, or not at all. Here is an easy way to write one: check the
// requirements of all the tables, and then commit to each in turn. The server in Iceberg's own test
// suite works like that, and ours can be switched to it. Bob commits between the two.
//
// [predict]
// ====
// Alice's code is unchanged, and all her requirements hold when the request arrives. Bob's new
// column in `orders` lands after the server has committed to `stores`. What does Alice get?
//
// * [x] `CommitFailedException`, and `stores` is changed all the same.
// * [ ] `CommitFailedException`, and neither table is changed.
// * [ ] Success, as the checks had already passed.
//
// The commit to `orders` is checked again and refused, so the server answers `409`. By then the
// commit to `stores` is in, and nothing takes it back.
// ====

server.transactions(RestServer.Transactions.ONE_BY_ONE);
server.betweenSwaps(1, n ->
    bob.loadTable(orders).updateSchema().addColumn("till", text).commit());

Show.outcome("Alice", () -> catalog.commitTransaction(addNote(stores), addNote(orders)));
System.out.println("note in stores and orders: " + haveNote());

// This is a *torn commit*, and it is worse than lesson 13, because the exception tells Alice that
// nothing has changed. Had these been appends, her retry would have doubled the rows of the first
// table. And this server would have passed the step "Neither", where the rival came before the
// request. One race that ends well proves little: find out how your server stores its pointers.
//
// picture::race[title="One request, of which half went in"]
//
// An honest server that cannot keep the promise leaves the route out of its `/v1/config`. The
// client then refuses before it sends anything.

server.transactions(RestServer.Transactions.NONE);
Show.outcome(() -> server.connect("").commitTransaction(addNote(orders)));
server.transactions(RestServer.Transactions.ATOMIC);

// [#reads.multi-table]
// == An atomic write is not an atomic read
//
// Back to a server that keeps its promise. Alice always commits a kiosk together with its first
// order, so at no moment does the catalog hold an order without its kiosk. A report loads `stores`,
// then loads `orders`, and looks for such orders. Alice commits between its two loads.
//
// [predict]
// ====
// Can the report find an order whose kiosk does not exist?
//
// * [ ] No: the commit was atomic.
// * [x] Yes: it has the old `stores` and the new `orders`.
// * [ ] No: the second load fails, because the first is out of date.
//
// The protocol can commit several tables in one request, but it loads only one at a time. Each
// handle is a whole version of its own table, and the two are from different moments.
// ====

List<Object> strays(Table kiosks, Table sales) {
  var known = Rows.read(kiosks).stream().map(row -> row.getField("store_id")).toList();
  return Rows.read(sales).stream().
      filter(row -> !known.contains(row.getField("store_id"))).
      map(row -> row.getField("order_id")).toList();
}

RESTCatalog report = server.connect("Report");
Table oldStores = report.loadTable(stores);
catalog.commitTransaction(
    append(stores, kioskFile(6, "Marina")), append(orders, orderFile(302, 6)));
Table newOrders = report.loadTable(orders);

System.out.println("orders without a kiosk: " + strays(oldStores, newOrders));

// picture::race[title="The commit falls between the report's two loads"]
//
// The reader can mend this. After loading the second table, it loads the first once more. If that
// one's snapshot has not changed, then both were current at the moment of the second load. If it
// has, the reader starts over. Only loads are repeated, and no rows are read until the pair is good.

List<Table> loadTogether(Table first) {
  while (true) {
    Table second = report.loadTable(orders);
    Table again = report.loadTable(stores);
    if (again.currentSnapshot().snapshotId() == first.currentSnapshot().snapshotId()) {
      return List.of(first, second);
    }
    System.out.println("stores has moved on: loading again");
    first = again;
  }
}

List<Table> pair = loadTogether(oldStores);
System.out.println("orders without a kiosk: " + strays(pair.get(0), pair.get(1)));

// [#limits]
// == Where the guarantee ends
//
// * It needs a REST catalog that has the route, and that really swaps the pointers together.
// * All the tables must be in that one catalog. A message queue, a database or a second catalog is
// outside it, and needs lesson 13's compensation.
// * Nothing retries for you. The more tables a request has, and the busier they are, the more often
// it loses.
// * It guards what you change. To guard what you only read, add a requirement. A server that commits
// one by one can tear that too.
// * It covers the write. Two loads are two moments, whether you make them or a query engine does.
// * It is not remembered. To roll back one of the tables leaves the other as it is.

server.close();

// == Summary
//
// You can now stage changes as `TableCommit` values, commit them together, retry by staging again,
// and add a requirement for what you read. You know the two ways in which half a change can still be
// seen: a server that commits one by one, and a reader that loads one by one. To try your own
// server, use `+./workbook run 15 --catalog FILE+`. The next lesson puts catalogs side by side, and
// helps you choose one.
//
// [reflect]
// ====
// Your team commits kiosks and orders together with `commitTransaction`. A nightly report still
// finds an order without a kiosk now and then. What are the likely causes, and how would you tell
// them apart?
//
// Either the report loaded the two tables on either side of a commit, or the server tore a commit.
// Run the report again while nobody writes. If the stray order is gone, the commit ended whole, and
// the report should load until it has a stable pair. If it is still there, then half a commit
// went in: look in the writer's log for a failed `commitTransaction` at the time of that snapshot,
// and ask how the server swaps its pointers.
// ====
//
// In Iceberg's own words: `commitTransaction` in the
// https://iceberg.apache.org/rest-catalog-spec/[REST catalog spec], and the
// https://iceberg.apache.org/javadoc/latest/org/apache/iceberg/catalog/TableCommit.html[Javadoc of TableCommit].
