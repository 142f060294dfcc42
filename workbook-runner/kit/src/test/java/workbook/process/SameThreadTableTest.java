package workbook.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import workbook.kit.HookedCatalog;
import workbook.kit.Scratch;
import workbook.kit.Shop;
import workbook.races.engine.SameThreadTable;

class SameThreadTableTest {
  private static final TableIdentifier ID = TableIdentifier.of("shop", "numbers");

  @TempDir Path folder;
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final SameThreadJdbcCatalog catalog =
      new SameThreadJdbcCatalog(
          properties -> new ThreadRecordingFileIO(threads), new CatalogWatch());

  /** Notes each thread that opens a manifest. */
  private static final class ThreadRecordingFileIO extends InMemoryFileIO {
    private final Set<Thread> threads;

    ThreadRecordingFileIO(Set<Thread> threads) {
      this.threads = threads;
    }

    @Override
    public InputFile newInputFile(String location) {
      return super.newInputFile(noted(location));
    }

    @Override
    public OutputFile newOutputFile(String location) {
      return super.newOutputFile(noted(location));
    }

    private String noted(String location) {
      if (location.matches(".*-m\\d+\\.avro")) {
        threads.add(Thread.currentThread());
      }
      return location;
    }
  }

  @BeforeEach
  void aTableWithTwoManifests() {
    catalog.initialize(
        "test",
        Map.of("uri", "jdbc:sqlite:" + folder.resolve("test.db"), "warehouse", folder.toString()));
    Table table =
        catalog.createTable(
            ID, new Schema(Types.NestedField.required(1, "n", Types.LongType.get())));
    table.newFastAppend().appendFile(file("a")).commit();
    table.newFastAppend().appendFile(file("b")).commit();
    threads.clear();
  }

  @AfterEach
  void close() {
    catalog.close();
    System.clearProperty("workbook.scratch");
  }

  static Stream<Named<Consumer<Table>>> operations() {
    return Stream.of(
        Named.of("append", table -> table.newAppend().appendFile(file("c")).commit()),
        Named.of("fast append", table -> table.newFastAppend().appendFile(file("c")).commit()),
        Named.of("delete", table -> table.newDelete().deleteFile(file("a")).commit()),
        Named.of(
            "overwrite",
            table -> table.newOverwrite().deleteFile(file("a")).addFile(file("c")).commit()),
        Named.of(
            "rewrite",
            table -> table.newRewrite().deleteFile(file("a")).addFile(file("c")).commit()),
        Named.of(
            "row delta",
            table -> table.newRowDelta().removeRows(file("a")).addRows(file("c")).commit()),
        Named.of(
            "replace partitions",
            table -> table.newReplacePartitions().addFile(file("c")).commit()),
        Named.of(
            "rewrite manifests", table -> table.rewriteManifests().clusterBy(file -> 0).commit()),
        Named.of(
            "expire snapshots",
            table -> {
              table.newDelete().deleteFile(file("a")).commit();
              table.newFastAppend().appendFile(file("c")).commit();
              table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
            }));
  }

  @ParameterizedTest
  @MethodSource("operations")
  void manifestsAreReadAndWrittenOnTheCallersThread(Consumer<Table> operation) {
    operation.accept(catalog.loadTable(ID));

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void icebergsOwnTableUsesItsPool() {
    Table plain = new BaseTable(((HasTableOperations) catalog.loadTable(ID)).operations(), "plain");

    plain.newDelete().deleteFile(file("a")).commit();

    assertThat(threads).anyMatch(thread -> !thread.equals(Thread.currentThread()));
  }

  @Test
  void theKitsCatalogHandsOutSuchTables() {
    System.setProperty("workbook.scratch", folder.toString());
    try (HookedCatalog kit = Scratch.catalog()) {
      Table loaded = kit.loadTable(Shop.createOrders(kit));

      assertThat(loaded).isInstanceOf(SameThreadTable.class);
      assertThat(kit.createTable(ID, loaded.schema())).isInstanceOf(SameThreadTable.class);
    }
  }

  private static DataFile file(String name) {
    return DataFiles.builder(PartitionSpec.unpartitioned())
        .withPath(name + ".parquet")
        .withFileSizeInBytes(1)
        .withRecordCount(1)
        .build();
  }
}
