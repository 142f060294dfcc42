// = Tables on an object store
// :part: Labs
// :summary: On a real S3 server, lose a commit with the Hadoop catalog, and keep it with a database.
// :lab-download: 38 MB
// :lab-flags: -Daws.disableEc2Metadata=true
//
// Most Iceberg tables live on no disk of yours. They live in an *object store*: Amazon S3, or one of
// the many services that speak its protocol, such as Backblaze B2. It is cheap and every machine can
// reach it, so it is tempting to make it the catalog as well, and have nothing else to run. Lesson
// 16 showed the Hadoop catalog losing a commit on a local disk. Does it on S3? And if it does, can
// careful readers make up for it?
//
// Think of an object store as a wall of lockers. The wall is a *bucket*, the label on a locker is a
// *key*, and what is inside is an *object*. You can fill a locker, look into it, or empty it, and
// nobody ever sees one half filled. But you cannot move a label. To "rename", you put a copy into
// another locker and empty the first.

import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.*;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.NotFoundException;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import software.amazon.awssdk.core.interceptor.*;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import workbook.kit.*;

// [#server]
// == An S3 server of your own
//
// You may skim this step. It starts S3Proxy, a server that speaks the S3 protocol and here keeps its
// objects in memory, and the second Java process of lesson 16, in which Bob will commit.
//
// One habit is worth taking away. Left to itself, Amazon's client library, the *AWS SDK*, searches
// your home folder and your cloud machine for credentials, and talks to Amazon. In a test, shut
// those doors, and name the server, the region and a made-up key yourself.

String nothing = Scratch.folder().resolve("no-such-file").toString();
var shut = Map.of("aws.disableEc2Metadata", "true",
    "aws.configFile", nothing, "aws.sharedCredentialsFile", nothing);
shut.forEach(System::setProperty);
var probes = Probes.start(shut.keySet().stream().
    map(name -> "-D" + name + "=" + shut.get(name)).toArray(String[]::new));

var server = S3Proxy.builder().blobStore(new TransientNio2BlobStore()).
    endpoint(URI.create("http://127.0.0.1:0")).metricsEnabled(false).
    awsAuthentication(AuthenticationType.AWS_V4, "kiosk", "not-a-secret").build();
server.start();
String endpoint = "http://127.0.0.1:" + server.getPort();
System.out.println(server.getState() + " at " + endpoint);

// [#first-table]
// == The same table, in a bucket
//
// Iceberg reads and writes every file through a `FileIO`, and `S3FileIO` is the one for S3. We give
// it to the JDBC catalog that you know, with a warehouse in the bucket `kiosks`. Path-style access
// puts the bucket's name in the URL's path, as our server has no host name to put it in.

var s3FileIO = Map.of(
    "io-impl", S3FileIO.class.getName(),
    "s3.endpoint", endpoint,
    "s3.path-style-access", "true",
    "client.region", "us-east-1",
    "s3.access-key-id", "kiosk",
    "s3.secret-access-key", "not-a-secret");
var io = new S3FileIO();
io.initialize(s3FileIO);
io.client().createBucket(request -> request.bucket("kiosks"));

var jdbc = new HashMap<>(Scratch.properties(Scratch.folder()));
jdbc.putAll(s3FileIO);
jdbc.putAll(Map.of("type", "jdbc", "warehouse", "s3://kiosks/jdbc"));
Shop.createOrders(probes.open(jdbc), "2026-01");

StreamSupport.stream(io.listPrefix("s3://kiosks/").spliterator(), false).
    map(file -> file.location()).sorted(Comparator.comparing(String::length)).
    forEach(System.out::println);

// These are the files of lesson 2, each now an object. The slashes are only characters in a key:
// there are no folders. Every object was written once, under a name that no other writer uses, and
// none was renamed. The one thing that ever changes, the pointer, is in the database.

// [#database-race]
// == The race, with a database
//
// This is lesson 16's race. Alice appends February, and is held just before her swap. Meanwhile Bob
// appends March from the other process. We will run it several times, so it returns the table.

Table race(Map<String, String> properties) {
  var catalog = probes.open(properties);
  if (!catalog.tableExists(Shop.ORDERS)) Shop.createOrders(catalog, "2026-01");
  Table table = catalog.loadTable(Shop.ORDERS);
  DataFile february = Rows.write(table, "2026-02", Shop.orders("2026-02"));
  DataFile march = Rows.write(table, "2026-03", Shop.orders("2026-03"));

  Action bob = () -> probes.appendElsewhere("Bob", properties, Shop.ORDERS, march);
  Table alice = probes.hold("Alice", properties, Shop.ORDERS,
      () -> Show.outcome("Bob  ", bob));
  Show.outcome("Alice", () -> alice.newAppend().appendFile(february).commit());

  table.refresh();
  Rows.files(table).forEach(f -> System.out.println("  has " + Show.name(f.location())));
  return table;
}

Table sound = race(jdbc);

// All three months are there. Alice's `UPDATE` found the pointer moved, and her append tried again.
// S3 had no part in that decision. It only had to keep objects and give them back.
//
// picture::race[title="JDBC and S3FileIO: the database turns Alice away, and she retries"]

// [#s3a]
// == Taking the database away
//
// The Hadoop catalog commits by a rename, so it needs something that looks like a file system. *S3A*
// is Hadoop's library that makes a bucket look like one, under locations that start with `s3a://`.
// It has settings of its own for the same server. The last three only keep the lab small and simple.

var s3a = Map.of(
    "fs.s3a.endpoint", endpoint,
    "fs.s3a.path.style.access", "true",
    "fs.s3a.endpoint.region", "us-east-1",
    "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
    "fs.s3a.access.key", "kiosk",
    "fs.s3a.secret.key", "not-a-secret",
    "fs.s3a.input.stream.type", "classic",
    "fs.s3a.fast.upload.buffer", "array",
    "fs.s3a.multipart.size", "5M");

Map<String, String> hadoop(String folder) {
  var properties = new HashMap<>(
      Map.of("type", "hadoop", "warehouse", "s3a://kiosks/" + folder));
  s3a.forEach((name, value) -> properties.put("hadoop." + name, value));
  return properties;
}

// We want to see what S3A really sends. The SDK calls an *interceptor* before and after each
// request. Ours notes the requests for metadata files. Later it will also hold Alice: if an action
// is waiting in `beforeCopy`, it runs that before the next copy goes out.

var requests = new CopyOnWriteArrayList<List<?>>();
var beforeCopy = new ConcurrentLinkedQueue<Runnable>();

class Wiretap implements ExecutionInterceptor {
  public void beforeExecution(Context.BeforeExecution call, ExecutionAttributes about) {
    if (call.request() instanceof CopyObjectRequest && !beforeCopy.isEmpty()) {
      beforeCopy.remove().run();
    }
  }

  public void afterTransmission(
      Context.AfterTransmission call, ExecutionAttributes about) {
    String name = Show.name(call.httpRequest().encodedPath());
    if (name.matches("[^.]+\\.metadata\\.json")) {
      requests.add(List.of(about.getAttribute(SdkExecutionAttribute.OPERATION_NAME),
          name.startsWith("v") ? name : "the temporary file",
          call.httpResponse().statusCode(),
          call.httpRequest().headers().keySet().stream().
              filter(header -> header.matches("(?i).*if-.*")).toList()));
    }
  }
}

// Hadoop keeps one file system for each bucket in a JVM. We make that one now, with the interceptor
// in it, and all of this process's Hadoop catalogs will use it. Bob's process makes a plain one.

var tapped = new Configuration();
s3a.forEach(tapped::set);
tapped.setClassLoader(Wiretap.class.getClassLoader());
tapped.set("fs.s3a.classloader.isolation", "false");
tapped.set("fs.s3a.audit.execution.interceptors", Wiretap.class.getName());
var bucket = org.apache.hadoop.fs.FileSystem.get(URI.create("s3a://kiosks"), tapped);
System.out.println(bucket.getClass().getSimpleName() + " for " + bucket.getUri());

// [#on-the-wire]
// == A rename, on the wire
//
// Creating a table is the simplest commit there is. Here are its requests, from the moment at which
// it writes its metadata under a temporary name. `HeadObject` asks whether a key exists, and 404
// means no.

probes.open(hadoop("wire")).createTable(Shop.STORES, Shop.STORES_SCHEMA);
List<List<?>> commit = requests.stream().
    dropWhile(request -> !request.contains("PutObject")).limit(7).toList();
Show.grid(List.of("request", "object", "status", "conditions"), commit);

// There is no rename in the list. `v1.metadata.json` is found free twice: first by Iceberg, and then
// by S3A, whose `rename` refuses to replace a file. After that come a copy and a delete.
//
// The last column has the headers that make a request *conditional*: the server carries it out only
// if something still holds. The copy, which is the commit, has one, and it says that the _source_
// must be unchanged. Nobody competes for the source. What a commit needs is `If-None-Match`, "only
// if the target is still free", and that is not sent.

// [#near-miss]
// == The race, without a database
//
// [predict]
// ====
// As in lesson 16, Alice is held after Iceberg has found the next number free, and before she calls
// `rename`. Bob commits. On a local disk, that lost his commit. And here?
//
// * [ ] March is lost in the same way.
// * [ ] Bob's commit is refused, as Alice holds the catalog's lock.
// * [x] Alice is turned away and retries, and all three months are there.
//
// S3A's own check is still to come. It finds Bob's file and fails the rename, which Iceberg reports
// as `CommitFailedException`. The lock plays no part, as each process has its own.
// ====

race(hadoop("near-miss"));

// It would be easy to stop here, and write "tested on S3" in the design. But a second check does not
// close the gap between checking and writing. It only moves it, and we held Alice too early.

// [#lost-commit]
// == A few requests later
//
// `probes.holdWith` moves the hold. The kit now puts Bob's turn into `beforeCopy`, so he commits
// when both of Alice's checks are behind her and her `CopyObject` is about to be sent. That is her
// last moment, just as the `UPDATE` was with the database.
//
// [predict]
// ====
// Bob's `v3.metadata.json` is in the bucket when Alice's copy to that key arrives. What does the
// server do?
//
// * [x] It replaces Bob's object, and both writers are told that they succeeded.
// * [ ] It refuses the copy, as the key is taken.
// * [ ] It keeps both objects, and readers get an error.
//
// With no condition on its target, a write replaces whatever the key holds. The server does just
// what it was asked to do.
// ====

var plain = hadoop("lost");
probes.holdWith(plain, beforeCopy::add);
Table damaged = race(plain);

// Bob's `commit()` returned, and March is not in the table. Nothing failed, and nothing was faked:
// the interceptor changed no request. A slow network or a pause for garbage collection can hold a
// real writer at the same point.
//
// picture::race[title="Hadoop catalog on S3A: Alice's copy replaces Bob's v3"]

// [#wrong-mend]
// == The mistake: changing only the FileIO
//
// The race that went well used `S3FileIO`, and Iceberg's docs recommend it over S3A. So a team sets
// `io-impl` on its Hadoop catalog, and considers the matter closed.

var halfway = hadoop("halfway");
halfway.putAll(s3FileIO);
probes.holdWith(halfway, beforeCopy::add);
System.out.println("files by " + race(halfway).io().getClass().getSimpleName());

// March is lost again. A `FileIO` has no rename, so the catalog still takes that step through S3A.
// What saved the first race was the database. To spot this set-up, look at the catalog's `type` and
// not at its `io-impl`, or look for `version-hint.text` in the bucket.

// [#careful-reader]
// == What a careful reader can mend
//
// The other popular mend is on the reading side: if a file is missing, try again, and if it stays
// missing, fall back to the snapshot before. Here is such a reader. A real one would wait between
// tries, and ours runs an action there. It names snapshots by their sequence numbers, which count
// the commits.

List<Record> readCarefully(Table table, Runnable betweenTries) {
  table.refresh();
  for (Snapshot at = table.currentSnapshot(); ; at = table.snapshot(at.parentId())) {
    for (int attempt = 1; attempt <= 2; attempt++) {
      String label = "snapshot " + at.sequenceNumber() + ", try " + attempt + ": ";
      try {
        var rows = Rows.read(
            IcebergGenerics.read(table).useSnapshot(at.snapshotId()).build());
        System.out.println(label + rows.size() + " orders");
        return rows;
      } catch (NotFoundException e) {
        System.out.println(label + "a file is missing");
        if (attempt == 2 && at.parentId() == null) throw e;
        betweenTries.run();
      }
    }
  }
}

// We try it on the sound table of the first race, whose last commit was Alice's February. First her
// file is late, as it can be in a bucket that is still being copied from another: we take it away,
// and put it back after the first try.

String key = "jdbc/shop/orders/data/2026-02.parquet";
byte[] saved = io.client().
    getObjectAsBytes(r -> r.bucket("kiosks").key(key)).asByteArray();
Runnable putBack = () -> io.client().
    putObject(r -> r.bucket("kiosks").key(key), RequestBody.fromBytes(saved));

io.deleteFile("s3://kiosks/" + key);
var afterRetry = readCarefully(sound, putBack);

// The retry mended it, and the answer is complete. Next the file stays away, as after a careless
// clean-up.

io.deleteFile("s3://kiosks/" + key);
var afterFallback = readCarefully(sound, () -> {});
putBack.run();

// Falling back gave an answer in place of an error. It is a consistent one, but an older one, with
// no February, so a reader that does this must say so. Both mends start from an exception.

// [#no-way-back]
// == And what it cannot
//
// [predict]
// ====
// We give the same reader the table that lost March. What does it do?
//
// * [ ] It fails once, and finds March on the second try.
// * [x] It succeeds at once, without March.
// * [ ] It falls back to Bob's snapshot, and so has March but no February.
//
// Alice's metadata is valid, and every file that it names is there. Bob's snapshot was listed only
// in the object that hers replaced.
// ====

var afterLoss = readCarefully(damaged, () -> {});
for (Snapshot snapshot : damaged.snapshots()) {
  var scan = IcebergGenerics.read(damaged).useSnapshot(snapshot.snapshotId()).build();
  System.out.println("snapshot " + snapshot.sequenceNumber() + " has " +
      Rows.read(scan).stream().map(row -> row.getField("ordered_at").toString()).
          map(time -> time.substring(0, 7)).distinct().toList());
}
System.out.println("March's file is in the bucket: " +
    io.newInputFile(damaged.location() + "/data/2026-03.parquet").exists());

// There is no error to retry, and however far back you go, no snapshot has March. Its file is an
// orphan, which looks just like the leftovers of a writer that crashed in lesson 10. Only Bob knows
// that it was acknowledged. So the repair is a writer's job: compare the table with the writers' own
// records, and append again what is missing. To keep it from happening again, move the table to a
// catalog that can compare and swap, as lesson 16 did.

// [#guarantees]
// == The probes
//
// Last, all of lesson 16's probes, on both set-ups, with the hold at each one's last moment.

var onDatabase = probes.run(jdbc, 2);
var onS3 = probes.run(plain, 2);
Show.grid(List.of("fault", "JDBC, S3FileIO", "Hadoop on S3"), onS3.keySet().stream().
    map(fault -> List.of(fault, onDatabase.get(fault), onS3.get(fault))).toList());
onS3.forEach((fault, result) ->
    Scratch.cell("guarantees", "Hadoop on S3", fault, result)); // for "Which catalog?"

// The server and the bucket are the same in both columns. The Hadoop catalog rejected a stale commit
// and showed its reader nothing torn, which is why it can look healthy for a long time. And it lost
// an acknowledged commit in every try.

// [#limits]
// == Where the guarantee ends
//
// We copy the bucket into the scratch folder, where the lab's checker reads the tables for itself,
// and stop the server.

for (var file : io.listPrefix("s3://kiosks/")) {
  if (file.location().endsWith("/")) continue; // S3A's stand-in for a folder
  Path copy = Scratch.folder().resolve(file.location().substring("s3://".length()));
  Files.createDirectories(copy.getParent());
  try (var in = io.newInputFile(file.location()).newStream()) { Files.copy(in, copy); }
}
probes.close();
bucket.close();
io.close();
server.stop();
System.out.println(server.getState());

// * We ran S3Proxy, and neither Amazon S3 nor Backblaze B2. But the gap is in the client, which sends
// a copy with no condition on its target. Expect it on any store that you reach through this S3A.
// * That a store offers conditional writes is no help unless the commit uses one. With another
// version of Hadoop or Iceberg, look at the wire again.
// * The loss needs two writers at once, and a maintenance job is a writer. A lock that all of them
// share closes the gap too. Iceberg has one that uses Amazon's DynamoDB, which we did not run. That
// is a service to depend on, just as a catalog would be.
// * We forced the timing, so the counts are no rate. And a probe that holds too early, as ours did at
// first, sees nothing.
// * A bucket can be set to keep replaced objects as old versions. Ours was not. Iceberg would not
// look at them, but a person who repairs the table could.
// * A catalog guards the pointer, and not the objects. Whoever may delete from the bucket can break
// a table under any catalog, as we did.

// == Summary
//
// You can now put a table in a bucket with `S3FileIO`, and explain why that is safe beside a catalog
// that compares and swaps. You can point to the request at which the Hadoop catalog loses a commit
// on S3, and tell the faults that a reader can mend from the one that it cannot even see.
//
// [reflect]
// ====
// A team keeps its tables in a bucket with the Hadoop catalog. Its readers retry and fall back a
// snapshot, and their logs have been clean for months. Now it wants to add an hourly clean-up job
// that commits to the same tables. What do you tell them?
//
// That job is a second writer. If its commit overlaps with the loader's, both can find the next
// number free, and the later copy replaces the earlier. Both report success and the table stays
// valid, so the readers' logs stay clean: their mends need a missing file, and none is missing. Run
// the clean-up inside the one writer, or first move the pointer to a JDBC or REST catalog. The files
// can stay in the bucket.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#file-system-tables[file system tables] in the spec, and in the
// docs https://iceberg.apache.org/docs/latest/aws/#s3-fileio[S3FileIO],
// https://iceberg.apache.org/docs/latest/aws/#hadoop-s3a-filesystem[S3A] and
// https://iceberg.apache.org/docs/latest/aws/#dynamodb-lock-manager[the DynamoDB lock].
