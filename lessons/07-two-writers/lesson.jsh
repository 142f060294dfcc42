// = Two writers, one table
// :part: What ACID means here
// :summary: Two writers change a table at once. One wins, one is told, and nothing is corrupt.
//
// The last lesson set a reader against a writer, and the reader never saw half a change.
// Two writers are harder. Alice wants a `region` column in the table of kiosks, and Bob, in
// another team, wants a `manager` column. Both deploy on the same morning. A database server would
// make one of them wait for a lock, but an Iceberg table has no server to hold one. What keeps the
// second writer from wiping out the first?
//
// If you use Git, you know the answer already. You work on your own copy without asking anyone.
// When you push, the remote checks one thing: is the branch still where it was when you last
// fetched? If not, your push is refused, and you fetch and try again. Nobody waits, and the loser
// finds out at the end. This is called *optimistic concurrency*.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

var text = Types.StringType.get();
Shop.createStores(Scratch.catalog("Set-up"));

// [#two-handles]
// == Both load the table
//
// Alice and Bob each get a connection of their own to the catalog, as two programs on two machines
// would. Each loads the table.

var alicesCatalog = Scratch.catalog("Alice");
var bobsCatalog = Scratch.catalog("Bob");
Table alice = alicesCatalog.loadTable(Shop.STORES);
Table bob = bobsCatalog.loadTable(Shop.STORES);

Show.columns("Alice", alice.schema());
Show.columns("Bob  ", bob.schema());

// A `Table` object is a *handle*: a copy of one metadata file, read when the table was loaded. Both
// handles hold schema 0. Loading took no lock, and the catalog has no idea that either of them
// plans to write.

// [#alice-wins]
// == Alice commits first
//
// Both prepare their change. That happens in memory, and touches neither the catalog nor the disk.
// Then Alice commits.

UpdateSchema addRegion = alice.updateSchema().addColumn("region", text);
UpdateSchema addManager = bob.updateSchema().addColumn("manager", text);

Show.outcome("Alice", () -> addRegion.commit());
Show.columns("Alice", alice.schema());
Show.columns("Bob  ", bob.schema());

// Alice's handle has moved on to schema 1. Bob's has not: nobody tells a handle that the table has
// changed. His handle is now *stale*, and so is the change that he prepared on it.

// [#bob-loses]
// == Bob commits second
//
// [predict]
// ====
// The two changes have nothing to do with each other. What happens when Bob commits?
//
// * [ ] Iceberg merges them, and the table gets both columns.
// * [ ] Bob's schema replaces Alice's, and `region` is gone.
// * [x] Bob gets an exception, and the table stays as Alice left it.
//
// Bob's new metadata file was built from the one he loaded, so it has no `region`. To accept it
// would erase Alice's work. The catalog does not look inside the two files to see whether they
// could be merged. It only sees that the pointer is no longer where Bob found it.
// ====

Show.outcome("Bob", () -> addManager.commit());

// The message reads backwards: the first location is the one Bob started from, and the second is
// where the pointer is now. Behind it stands the one SQL statement that lesson 2 showed. In short:
//
// [source,sql]
// ----
// UPDATE iceberg_tables
// SET    metadata_location = :new
// WHERE  table_name = 'stores' AND metadata_location = :loaded
// ----
//
// This is a *compare-and-swap*. The database runs the comparison and the change as one step, so of
// any number of writers who loaded the same file, exactly one can match. `JdbcCatalog` looks at the
// row just before, which is how it could name both files here. A writer that loses in the instant
// between that look and the `UPDATE` changes no row, and gets the same exception.

// [#nothing-corrupt]
// == What the loser left behind
//
// A failed write to a plain file can leave a mess. Let a third person load the table, and then look
// at the folder.

Table fresh = Scratch.catalog("Reader").loadTable(Shop.STORES);
Show.rows(fresh);
System.out.println();
Show.files(fresh);
System.out.println();
Show.sql("SELECT metadata_location FROM iceberg_tables");

// The table has Alice's column, all three kiosks, and no trace of `manager`. The folder has *two*
// metadata files numbered `00002`. Both writers wrote one, under names that cannot collide, and the
// catalog points to Alice's. Bob's is an *orphan file*: nothing refers to it, so no reader will ever
// open it. It costs a few kilobytes and does no other harm.

// [#blind-retry]
// == The mistake: trying again with the same handle
//
// `CommitFailedException` means that nothing was changed and that it is safe to try again. So the
// tempting mend is a loop around the commit. Bob even builds his change anew each time.
//
// [predict]
// ====
// Alice is done, and nobody else is writing. How does Bob's loop go?
//
// * [ ] The first attempt succeeds, as there is no rival any more.
// * [ ] The first fails, and the second succeeds, as the failure refreshed his handle.
// * [x] All three attempts fail.
//
// A failed commit does not refresh the handle. Each attempt starts from the same old metadata file,
// and the pointer will never go back to it. Waiting longer between attempts would not help.
// ====

for (int attempt = 1; attempt <= 3; attempt++) {
  try {
    bob.updateSchema().addColumn("manager", text).commit();
    System.out.println("attempt " + attempt + " succeeded");
    break;
  } catch (CommitFailedException e) {
    Show.columns("attempt " + attempt + " failed on", bob.schema());
  }
}

// Every attempt was made on schema 0. In a log you would spot this mistake by the messages, which all
// name the _same_ first location. In real contention it moves on from one attempt to the next.

// [#reload-and-retry]
// == The mend: reload, rebuild, commit
//
// `refresh()` reads the pointer again. That alone does not save a change that was prepared earlier,
// since an `UpdateSchema` remembers the metadata that it was made from. Bob tries his old one
// first, and then builds a new one.

bob.refresh();
Show.outcome("the old change", () -> addManager.commit());
Show.outcome("a new change", () -> bob.updateSchema().addColumn("manager", text).commit());
Show.schema(bob.schema());

// Both columns are there, with different field ids. Look at why that matters: Bob's first attempt
// had given id 4 to `manager`, the very id that Alice gave to `region`. Lesson 5 showed that data
// files know their columns by id alone. Had both commits gone through, one team's values would have
// been read as the other's.
//
// Here is the whole race, from the loads and commits that really happened. `v2` is short for the
// metadata file whose name starts with `00002`.
//
// picture::race[from=two-handles,title="Bob is rejected until he reloads and rebuilds"]

// [#no-safe-moment]
// == Would a refresh just before the commit be enough?
//
// It seems that Bob could avoid all this by refreshing at the last moment. To test that, we need a
// rival with perfect timing. The kit's `beforeSwap` hook gives us one: it runs after Bob has written
// his metadata file, and before the catalog compares the pointer.

bobsCatalog.beforeSwap(1, n -> {
  alice.refresh();
  alice.updateSchema().addColumn("opened", Types.DateType.get()).commit();
});

bob.refresh();
Show.outcome("Bob", () -> bob.updateSchema().addColumn("phone", text).commit());

// However short the gap between reading the pointer and swapping it, someone can get into it. A
// refresh makes a conflict less likely, and only a loop deals with it: reload, rebuild the change,
// commit, and give up after some attempts by letting the exception out. You will write that loop in
// the exercises.
//
// picture::race[title="Alice commits between Bob's refresh and his swap"]

// [#acid]
// == ACID, letter by letter
//
// The race has tested three of the four letters. For durability, we close the writers' connections,
// which drops all that they held in memory, and open the catalog again.

alicesCatalog.close();
bobsCatalog.close();

Table reopened = Scratch.catalog("Next day").loadTable(Shop.STORES);
Show.columns("The next day", reopened.schema());
System.out.println(Rows.read(reopened).size() + " kiosks");

// Every commit that returned is there, and none that threw.
//
// Atomic:: A commit is one swap of one pointer. Bob's failed attempts wrote files, and changed
// nothing in the table.
// Consistent:: Each version is built from the one before it, and checked against it. No two columns
// got the same field id.
// Isolated:: Each handle saw one whole version. Bob saw nothing of Alice's change until he asked.
// Durable:: When `commit()` returns, the files are in storage and the pointer is in the catalog.
// Nothing is left that only the writer knows.

// [#limits]
// == Where the guarantee ends
//
// * The swap is only as atomic as the catalog makes it. A SQL database can compare and swap. A
// catalog that only renames files may not be able to, and lesson 16 measures that.
// * It covers one table. Two tables have two pointers, which is the subject of lesson 13.
// * "Consistent" is about the metadata. Iceberg has no unique or foreign keys, and does not know
// your business rules.
// * "Durable" is as good as the storage and the database. Iceberg keeps no log of its own from which
// it could restore a lost file.
// * Nothing here is fair. A slow writer can lose to a fast one every time.
// * This catalog compares the whole pointer, so *any* commit defeats a stale schema change, even
// an append. Lesson 14 meets a catalog that looks closer.

// == Summary
//
// You can now explain why two writers cannot corrupt a table, recognise a stale handle from its
// exception, and recover in the right order: reload, rebuild, commit. Do you have to write that loop
// around every append, too? The next lesson shows why not.
//
// [reflect]
// ====
// A colleague suggests catching `CommitFailedException`, logging it and carrying on, "because
// Iceberg is ACID, so the table is fine". What is right about that, and what is wrong?
//
// The table is fine: the failed commit changed nothing, and the winner's work is whole. But the
// program's own change was never made, and now its caller believes that it was. ACID promises that
// you are told when you lose. It is up to you to reload and try again, or to pass the failure on.
// ====
//
// In Iceberg's own words:
// https://iceberg.apache.org/spec/#optimistic-concurrency[optimistic concurrency] and
// https://iceberg.apache.org/spec/#metastore-tables[commits through a catalog] in the spec, and
// https://iceberg.apache.org/docs/latest/reliability/#concurrent-write-operations[concurrent writes]
// in the docs.
