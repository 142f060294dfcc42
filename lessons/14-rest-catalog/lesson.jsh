// = A catalog behind HTTP
// :part: Catalogs
// :summary: A REST client says what must hold and what to change, and the server commits.
// :any-rest-catalog: true
//
// So far the catalog has been a library inside your own program. Every writer opened the catalog's
// database, wrote the next metadata file itself, and ran the `UPDATE` that swaps the pointer. That
// is fine for a few programs that you wrote. With twenty teams it means that all twenty hold the
// database's password, and that one old or buggy client can point a table at nonsense. The last
// lesson added another complaint: nobody is in a position to swap two pointers at once.
//
// A *REST catalog* puts a server in between. Clients speak a small HTTP protocol that is part of
// Iceberg, and only the server touches the pointers. Apache Polaris, Apache Gravitino, Nessie and
// many vendors' catalogs speak it. What travels over that wire, and does it change who wins a race?
//
// Think of a bank. Until now each customer walked into the vault and replaced their own page of the
// ledger, provided that nobody had touched the page meanwhile. From now on they hand a slip to a
// clerk: "if the balance is still 100, take out 30". The clerk does not care that someone has
// corrected the address on the same page. But the clerk checks only what the slip says.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.requests.*;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;
import workbook.kit.*;

var text = Types.StringType.get();

// [#connect]
// == Connect
//
// The kit has a small, real server, which listens on this machine only and keeps its pointers in
// the SQLite database that you know. The client is Iceberg's own `RESTCatalog`, set up like any
// catalog from a map of properties.

RestServer server = RestServer.start();
Map<String, String> settings = server.properties("Alice");
System.out.println(settings.keySet());

RESTCatalog catalog = new RESTCatalog();
catalog.initialize("workbook", settings);

// `uri` says where the server is. `token` is a *bearer token*: a secret that goes with every
// request, and that lets in whoever bears it. `io-impl` names the class that reads and writes
// files. The header only gives Alice her name in our pictures. There is no JDBC driver, database
// password or warehouse folder in the list: those are now the server's business.
//
// From here on, nothing in the code says that there is a server.

Namespace shop = server.namespace();
if (!catalog.namespaceExists(shop)) catalog.createNamespace(shop);

TableIdentifier stores = TableIdentifier.of(shop, "stores");
Table alice = catalog.createTable(stores, Shop.STORES_SCHEMA);
Rows.append(alice, "stores", Shop.stores());
Show.rows(alice);

// [#wire.kit-server]
// == What went over the wire
//
// Our server remembers the requests that it answered, so we can see what those few lines did.
//
// [predict]
// ====
// The append made a data file, a manifest, a manifest list and a metadata file. Which of them did
// the server write?
//
// * [ ] All four: the client sent it the rows.
// * [x] Only the metadata file.
// * [ ] None: it was told the name of a finished metadata file, and swapped the pointer.
//
// The client wrote the data file, the manifest and the manifest list straight to storage, as it
// always has. Its commit names the manifest list, and holds no row and no metadata file. The name of
// the new metadata file first turns up in the reply, because the server wrote it.
// ====

var exchanges = server.takeExchanges();
exchanges.forEach(System.out::println);

var commit =
    exchanges.stream().filter(e -> e.request().contains("updates")).findAny().get();
System.out.println();
Show.grid(
    List.of("the commit mentions", "in the request", "in the reply"),
    Stream.of("Harbour", "manifest-list", ".metadata.json").map(word -> List.of(word,
        commit.request().contains(word), commit.response().contains(word))).toList());

// A client starts with `GET /v1/config`, where the server hands out settings and lists the routes
// that it has. The `HEAD` asked whether the namespace exists. After that a table is a URL: `GET`
// loads it, and `POST` commits to it. The append loaded the table before its commit and again after
// it. Rows never pass through the server, so a small one can look after very large tables.

// [#token.kit-server]
// == What the token guards
//
// Eve knows the server's address, and guesses at the token. She can also read the disk that the
// warehouse is on, and has found a metadata file there. `StaticTableOperations` opens a table from
// such a file, without any catalog.

var guess = new HashMap<>(settings);
guess.put("token", "let-me-in");
Show.outcome("Through the server", () -> new RESTCatalog().initialize("eve", guess));

String found = ((HasTableOperations) alice).operations().current().metadataFileLocation();
Table stolen = new BaseTable(new StaticTableOperations(found, new NioFileIO()), "stores");
System.out.println("Around it: " + Rows.read(stolen).size() + " kiosks");

// The token guards the pointers, and not the files. Storage needs a lock of its own. Many servers
// help with that: they keep the storage's keys to themselves, and with each table that you may load
// they hand you short-lived keys for its folder alone. That is called *credential vending*.

// [#same-race]
// == Lesson 7's race, again
//
// Bob connects too. As before, both load the table, Alice adds `region`, and Bob then adds `manager`
// on a handle that has gone stale.

RESTCatalog bobsCatalog = server.connect("Bob");
Table bob = bobsCatalog.loadTable(stores);

Show.outcome("Alice", () -> alice.updateSchema().addColumn("region", text).commit());
Show.outcome("Bob", () -> bob.updateSchema().addColumn("manager", text).commit());

// It is the same exception, with another reason. The message says nothing of a metadata location,
// because a REST commit does not name one. It is two lists. The *updates* say what to change. The
// *requirements* say what must still be true of the table for those changes to make sense. The
// client works out both from the change that you made.

// [#request.kit-server]
// == Bob's request, as the server got it
//
// The server has kept the request that it refused. Here are its two lists, in the JSON that Bob's
// client sent.

var refused =
    server.takeExchanges().stream().filter(e -> e.status() == 409).findAny().get();
System.out.println(refused);
var body = JsonUtil.mapper().readTree(refused.request());
for (String list : List.of("requirements", "updates")) {
  System.out.println(list);
  body.get(list).forEach(item -> System.out.println(
      "  " + item.toString().
          replaceAll("\\{\"type\":\"struct.*(\"manager\").*]}", "{… $1 …}")));
}

// Read it as Bob's slip for the clerk. If this is still the same table, and not a new one under the
// old name; if no field id has been given out since I looked; and if the current schema is still
// the one I saw; then add this schema, and make it current. (We cut the schema short, and
// the schema id `-1` means "the one just added".) Alice had taken the next field id, so the server
// answered `409 Conflict`, which the client turns into `CommitFailedException`.

// [#server-side.kit-server]
// == The server's side, in a few lines
//
// There is little more to the server than this method. It loads the table as it is *now*, checks the
// requirements against that, applies the updates to that, and then does the compare-and-swap of
// lesson 7. We give it Bob's request, and then one that we write ourselves.

void serve(Table table, String json) {
  UpdateTableRequest request = UpdateTableRequestParser.fromJson(json);
  TableOperations ops = ((HasTableOperations) table).operations();
  TableMetadata base = ops.refresh();
  request.requirements().forEach(requirement -> requirement.validate(base));
  TableMetadata.Builder next = TableMetadata.buildFrom(base);
  request.updates().forEach(update -> update.applyTo(next));
  ops.commit(base, next.build());
}

Table inTheDatabase = Scratch.catalog("").loadTable(stores);
Show.outcome("Bob's", () -> serve(inTheDatabase, refused.request()));
Show.outcome("Ours", () -> serve(inTheDatabase, """
    {"requirements": [{"type": "assert-current-schema-id", "current-schema-id": 1}],
     "updates": [{"action": "set-properties", "updates": {"owner": "retail"}}]}"""));
System.out.println("owner: " + catalog.loadTable(stores).properties().get("owner"));

// So the pointer and its swap are still there, behind the server. Two lines of the method can throw
// `CommitFailedException`, and they mean different things. A failed requirement is the client's
// problem. A lost swap is the server's own: another request got in between its check and its
// swap, and a real server goes round again. That loop is this lesson's exercise.

// [#unrelated]
// == A rival who changes something else
//
// Bob reloads, and prepares his column again. This time Alice leaves the schema alone. She opens a
// fourth kiosk.
//
// [predict]
// ====
// Alice's append moves the pointer, so Bob's handle is stale once more. What happens to his commit?
//
// * [x] It succeeds, and the table has both his column and her kiosk.
// * [ ] It succeeds, and her kiosk is gone, as his metadata did not have it.
// * [ ] It fails, as in lesson 7: any commit defeats a stale schema change.
//
// All three of Bob's requirements still hold, since an append touches neither the schema nor the
// field ids. And he sends changes, not a whole metadata file, so the server can apply them on top of
// Alice's version. Its reply carries the result, which is how Bob's handle knows of the new kiosk.
// ====

bob.refresh();
UpdateSchema addManager = bob.updateSchema().addColumn("manager", text);

Rows.append(
    alice, "airport", List.of(Rows.of(alice.schema(), 4, "Airport", "Faro", null)));

System.out.println("Bob's handle knows of " + Rows.read(bob).size() + " kiosks");
Show.outcome("Bob", () -> addManager.commit());
Show.rows(bob);

// Bob made one attempt, and no retry is hidden in it. He built his change on one version, and the
// server committed it on top of the next.
//
// picture::race[from=same-race,title="Bob loses to a schema change, and not to an append"]

// [#side-by-side]
// == The two catalogs, side by side
//
// Let us measure the difference. Each race gets a new table. A writer prepares a new column, a rival
// commits, and then the writer commits.

String race(Catalog where, String name, Consumer<Table> rival) {
  TableIdentifier id = TableIdentifier.of(shop, name);
  UpdateSchema mine = where.createTable(id, Shop.STORES_SCHEMA).updateSchema();
  mine.addColumn("manager", text);
  rival.accept(where.loadTable(id));
  try {
    mine.commit();
    return "accepted";
  } catch (CommitFailedException e) {
    return "refused";
  }
}

Map<String, Consumer<Table>> rivals = new TreeMap<>(Map.of(
    "append", t -> Rows.append(t, "stores", Shop.stores()),
    "set_property", t -> t.updateProperties().set("owner", "retail").commit(),
    "add_column", t -> t.updateSchema().addColumn("region", text).commit(),
    "rename_column", t -> t.updateSchema().renameColumn("city", "town").commit()));

var results = rivals.keySet().stream().map(name -> List.of(name,
    race(Scratch.catalog(""), "jdbc_" + name, rivals.get(name)),
    race(server.connect(""), "rest_" + name, rivals.get(name)))).toList();
Show.grid(List.of("the rival", "JDBC", "REST"), results);

// `JdbcCatalog` asks whether anything has changed. The REST catalog asks whether something has
// changed that this commit depends on. On a table that gets an append every few seconds, that is
// the difference between a schema change that keeps losing and one that goes straight in.
//
// Other commits have their own requirements. One that adds a snapshot requires that the current
// snapshot is still the one it built on. So two appends do conflict, and the loser retries by
// itself, as in lesson 8. A change of properties requires only that the table is the same table.

// [#unguarded]
// == The mistake: trusting the commit to guard what you read
//
// Months later, Bob tidies up. He is careful: he drops `region` only if no kiosk has a value in it.
// His job ran safely for years on the JDBC catalog. Between his look and his commit, Alice opens
// the first kiosk that has a region.
//
// [predict]
// ====
// Bob's decision rests on rows that are out of date. What happens?
//
// * [ ] His commit fails, because the rows that he read have changed.
// * [ ] The server sees that the column now holds a value, and refuses to drop it.
// * [x] The column is dropped, with Alice's value in it, and nobody gets an error.
//
// The requirements come from what Bob *changed*, which is the schema. The client has no idea what
// he *read* in order to decide, and the server does not look at rows. On the JDBC catalog the same
// code was safe by accident, because there any commit defeats a stale schema change.
// ====

boolean unused = Rows.read(bob).stream().allMatch(row -> row.getField("region") == null);
System.out.println("Bob finds region unused: " + unused);

alice.refresh();
long beach = Rows.append(alice, "beach",
    List.of(Rows.of(alice.schema(), 5, "Beach", "Lagos", "Algarve", null)));

if (unused) Show.outcome("Bob", () -> bob.updateSchema().deleteColumn("region").commit());
Show.rows(bob);

// No log will show this mistake, so look for it in the code: a read of the rows, followed by a
// commit that changes only the schema or the properties. The value is not destroyed. It is still in
// Alice's data file, and a read of her snapshot, which has the old schema, finds it.

Show.rows(IcebergGenerics.read(bob).useSnapshot(beach).build());

// The mend is to put what you read on the slip, as one more requirement: "and the current snapshot
// is still the one I looked at". The next lesson builds a commit by hand, and does just that.

// [#limits]
// == Where the guarantee ends
//
// * The server checks the requirements that it is sent, and no others. The validations of lesson 9
// still run in the client, and you still have to ask for them.
// * The protocol says what a server must do, and cannot make it do so. The swap behind it is as
// atomic as the server's own storage makes it. A server may also be stricter than ours.
// * There is now a network between you and the swap. A `409` means that nothing was changed. A
// `500`, `502`, `503` or `504` in reply to a commit means that nobody knows: that is lesson 11's
// `CommitStateUnknownException`.
// * The server is one more thing to run. While it is down, nobody can load a table or commit.
// * A bearer token over plain HTTP can be read by anyone on the path. Ours never leaves this
// machine. Anywhere else, use HTTPS.

catalog.close();
server.close();

// == Summary
//
// You can now connect to a REST catalog, read a commit on the wire, and tell from its requirements
// which rivals will defeat it. You also know what no requirement covers by itself: the rows that you
// read. If you have a REST catalog at work, `+./workbook run 14 --catalog FILE+` runs this lesson
// against it. And since one server now owns all the pointers, could it swap two of them at once?
// That is the next lesson.
//
// [reflect]
// ====
// A colleague says: "The REST catalog accepts commits from stale handles, so it must be less safe
// than the JDBC one." How would you answer?
//
// The table is as safe. A stale JDBC commit is a whole metadata file, which would erase what came
// in between, so it has to be refused. A REST commit is a list of changes, which the server applies
// to the newest version after checking that they still fit, so nothing is erased. But the colleague
// has a point about programs. One that relied on being refused after *any* other commit has lost
// that protection, and must now state what it depends on.
// ====
//
// In Iceberg's own words: the https://iceberg.apache.org/rest-catalog-spec/[REST catalog spec], and
// `TableRequirement` and `TableUpdate` in its
// https://github.com/apache/iceberg/blob/main/open-api/rest-catalog-open-api.yaml[OpenAPI file].
