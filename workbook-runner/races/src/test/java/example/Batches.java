package example;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.relocated.com.google.common.collect.Streams;
import org.apache.iceberg.types.Types;

/** A user's own code, outside the workbook's packages: jobs that load a batch once. */
final class Batches {
  static final TableIdentifier ORDERS = TableIdentifier.of("shop", "orders");
  static final TableIdentifier LEDGER = TableIdentifier.of("shop", "ledger");
  static final Schema SCHEMA =
      new Schema(Types.NestedField.required(1, "id", Types.LongType.get()));

  private Batches() {}

  static Catalog inMemory() {
    InMemoryCatalog catalog = new InMemoryCatalog();
    catalog.initialize("test", Map.of("warehouse", "memory:/" + UUID.randomUUID()));
    return withTables(catalog);
  }

  static <C extends Catalog & SupportsNamespaces> Catalog withTables(C catalog) {
    catalog.createNamespace(Namespace.of("shop"));
    Map<String, String> quick =
        Map.of("commit.retry.min-wait-ms", "1", "commit.retry.max-wait-ms", "1");
    for (TableIdentifier id : List.of(ORDERS, LEDGER)) {
      catalog.createTable(id, SCHEMA, PartitionSpec.unpartitioned(), quick);
    }
    return catalog;
  }

  static AppendFiles append(Table table, String batch) {
    return table
        .newFastAppend()
        .set("batch", batch)
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(table.location() + "/data/" + UUID.randomUUID() + ".parquet")
                .withRecordCount(1)
                .withFileSizeInBytes(1)
                .build());
  }

  static void lookThenAppend(Catalog catalog, String batch) {
    Table table = catalog.loadTable(ORDERS);
    if (!batchesOf(table.snapshots()).contains(batch)) {
      append(table, batch).commit();
    }
  }

  static void validatedAppend(Catalog catalog, String batch) {
    try {
      append(catalog.loadTable(ORDERS), batch)
          .validateWith(ancestors -> !batchesOf(ancestors).contains(batch))
          .commit();
    } catch (ValidationException e) {
      // Another run has loaded it.
    }
  }

  static List<String> batches(Catalog catalog) {
    return batchesOf(catalog.loadTable(ORDERS).snapshots());
  }

  private static List<String> batchesOf(Iterable<Snapshot> snapshots) {
    return Streams.stream(snapshots).map(snapshot -> snapshot.summary().get("batch")).toList();
  }
}
