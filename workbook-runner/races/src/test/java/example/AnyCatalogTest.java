package example;

import static example.Batches.LEDGER;
import static example.Batches.ORDERS;
import static example.Batches.SCHEMA;
import static example.Batches.append;
import static example.Batches.batches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CachingCatalog;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workbook.races.Bound;
import workbook.races.Explorer;
import workbook.races.ScheduleFailure;

class AnyCatalogTest {
  @TempDir Path folder;

  private Catalog open(String kind) {
    String warehouse = folder.resolve("warehouse").toUri().toString();
    if (kind.equals("hadoop")) {
      return Batches.withTables(new HadoopCatalog(new Configuration(), warehouse));
    } else if (kind.equals("jdbc")) {
      JdbcCatalog jdbc = new JdbcCatalog();
      jdbc.setConf(new Configuration());
      jdbc.initialize(
          "test", Map.of("uri", "jdbc:sqlite:" + folder.resolve("c.db"), "warehouse", warehouse));
      return Batches.withTables(jdbc);
    }
    return kind.equals("caching") ? CachingCatalog.wrap(Batches.inMemory()) : Batches.inMemory();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"memory", "caching", "jdbc", "hadoop"})
  void findsTheRaceAndLeavesAllAsItWas(String kind) throws IOException {
    Catalog catalog = open(kind);
    append(catalog.loadTable(ORDERS), "old").commit();
    List<Path> before = files();
    Explorer.Job job = given -> Batches.lookThenAppend(given, "b");

    assertThatThrownBy(
            () ->
                Explorer.on(catalog)
                    .job("first", job)
                    .job("second", job)
                    .check((given, run) -> assertThat(batches(given)).containsExactly("old", "b")))
        .isInstanceOfSatisfying(
            ScheduleFailure.class, e -> assertThat(e.schedule().id()).isEqualTo("1:job2"));
    assertThat(batches(catalog)).containsExactly("old");
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void findsAReaderThatLosesItsFilesAndPutsThemBack() {
    Catalog catalog = open("memory");
    append(catalog.loadTable(ORDERS), "old").commit();
    Explorer explorer =
        Explorer.on(catalog)
            .job(
                "reader",
                given -> assertThat(given.loadTable(ORDERS).newScan().planFiles()).isNotEmpty())
            .rival(
                "expiry",
                given -> {
                  Table table = given.loadTable(ORDERS);
                  append(table, "new").commit();
                  table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
                })
            .stopAtFiles();

    assertThatThrownBy(() -> explorer.check((given, run) -> {}))
        .hasMessageContaining("open snap-….avro")
        .hasRootCauseInstanceOf(NotFoundException.class);
    assertThat(catalog.loadTable(ORDERS).newScan().planFiles()).hasSize(1);
  }

  @Test
  void undoesCreatingRenamingAndPurging() {
    Catalog catalog = open("memory");
    append(catalog.loadTable(ORDERS), "old").commit();
    TableIdentifier made = TableIdentifier.of("shop", "made");
    TableIdentifier renamed = TableIdentifier.of("shop", "renamed");
    Explorer.Job create =
        given -> {
          Transaction creation = given.buildTable(made, SCHEMA).createTransaction();
          append(creation.table(), "first").commit();
          creation.commitTransaction();
        };

    int tried =
        Explorer.on(catalog)
            .job("create", create)
            .job(
                "tidy",
                given -> {
                  given.renameTable(LEDGER, renamed);
                  given.dropTable(ORDERS, true);
                })
            .rival(
                "the same name",
                given ->
                    given.buildTable(made, SCHEMA).createOrReplaceTransaction().commitTransaction())
            .mayThrow(AlreadyExistsException.class)
            .mayThrow(CommitFailedException.class)
            .bound(new Bound(1, 0))
            .check(
                (given, run) ->
                    assertThat(given.listTables(made.namespace())).containsOnly(made, renamed));

    assertThat(tried).isGreaterThan(3);
    assertThat(catalog.listTables(made.namespace())).containsOnly(ORDERS, LEDGER);
    assertThat(catalog.loadTable(ORDERS).newScan().planFiles()).hasSize(1);
  }
}
