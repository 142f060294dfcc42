package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static workbook.kit.TwoTableWriters.marksOf;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.kit.RestServer.Transactions;

/** Many two-table commits at once, with the server failing or killed between the two swaps. */
@Tag("slow")
class RestAtomicityIT {
  private static final int COMMITS = TwoTableWriters.WRITERS * TwoTableWriters.COMMITS_EACH;
  private static final int KILL_AT = COMMITS / 2;

  @TempDir Path folder;

  @BeforeEach
  void createBothTables() {
    System.setProperty("workbook.scratch", folder.toString());
    try (HookedCatalog catalog = Scratch.catalog()) {
      Shop.createStores(catalog);
      Shop.createOrders(catalog);
    }
  }

  @AfterEach
  void forgetTheFolder() {
    System.clearProperty("workbook.scratch");
  }

  @Test
  void faultsTearNoCommit() throws Exception {
    TwoTableWriters writers = runWithFaults(Transactions.ATOMIC);

    assertThat(torn()).isEmpty();
    assertThat(marks(Shop.ORDERS)).isEqualTo(writers.acknowledged);
    assertThat(writers.faulted).hasSizeGreaterThanOrEqualTo(COMMITS / 4);
    assertThat(writers.acknowledged).isNotEmpty().hasSize(COMMITS - writers.faulted.size());
  }

  @Test
  void faultsDoTearCommitsThatAreMadeOneByOne() throws Exception {
    TwoTableWriters writers = runWithFaults(Transactions.ONE_BY_ONE);

    assertThat(writers.faulted).isNotEmpty();
    assertThat(torn()).containsAll(writers.faulted);
  }

  @Test
  void aKillTearsNoCommitAndLeavesNoLock() throws Exception {
    TwoTableWriters writers = runUntilKilled(Transactions.ATOMIC);

    assertThat(torn()).isEmpty();
    Set<String> survivors = marks(Shop.ORDERS);
    assertThat(survivors).hasSize(KILL_AT - 1).containsAll(writers.acknowledged);
    survivors.removeAll(writers.acknowledged);
    assertThat(writers.cutOff).isNotEmpty().containsAll(survivors);
    try (RestServer restarted = RestServer.start()) {
      Table orders = restarted.connect("").loadTable(Shop.ORDERS);
      orders.updateProperties().set("restarted", "yes").commit();
      assertThat(orders.properties()).containsKey("restarted");
    }
  }

  @Test
  void aKillDoesTearACommitThatIsMadeOneByOne() throws Exception {
    TwoTableWriters writers = runUntilKilled(Transactions.ONE_BY_ONE);

    assertThat(torn()).containsAnyElementsOf(writers.cutOff);
  }

  @Test
  void theTablesOfACommitGetTheirTimesInTheOrderOfTheRequest() {
    List<TableIdentifier> tables = List.of(Shop.STORES, Shop.ORDERS);
    try (RestServer server = RestServer.start()) {
      RESTCatalog client = server.connect("");
      for (int i = 0; i < COMMITS; i++) {
        String mark = "round-" + i;
        client.commitTransaction(
            tables.stream().map(id -> TwoTableWriters.stage(client, id, mark, false)).toList());
        assertThat(tables.stream().map(id -> lastUpdated(client.loadTable(id))).toList())
            .isSorted()
            .doesNotHaveDuplicates();
      }
    }
  }

  private static long lastUpdated(Table table) {
    return ((HasTableOperations) table).operations().current().lastUpdatedMillis();
  }

  private static TwoTableWriters runWithFaults(Transactions how) throws Exception {
    try (RestServer server = RestServer.start()) {
      server.transactions(how);
      server.betweenSwaps(
          Integer.MAX_VALUE,
          n -> {
            if (n % 3 == 0) {
              throw new IOException("disk full");
            }
          });
      try (TwoTableWriters writers = new TwoTableWriters(server.properties(""))) {
        writers.await();
        assertThat(writers.cutOff).isEmpty();
        return writers;
      }
    }
  }

  private TwoTableWriters runUntilKilled(Transactions how) throws Exception {
    Path errors = folder.resolve("server-errors.txt");
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dworkbook.scratch=" + folder,
                // A killed process cannot remove the SQLite library that it unpacked.
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                StallingServer.class.getName(),
                how.name(),
                String.valueOf(KILL_AT))
            .redirectError(errors.toFile())
            .start();
    try {
      BufferedReader pipe = server.inputReader(UTF_8);
      Map<String, String> properties = new HashMap<>();
      properties.put(CatalogProperties.URI, nextLine(pipe, errors));
      properties.put("token", nextLine(pipe, errors));
      properties.put(CatalogProperties.FILE_IO_IMPL, NioFileIO.class.getName());
      try (TwoTableWriters writers = new TwoTableWriters(properties)) {
        assertThat(nextLine(pipe, errors)).isEqualTo(StallingServer.STALLED);
        server.destroyForcibly().waitFor();
        writers.await();
        return writers;
      }
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static String nextLine(BufferedReader pipe, Path errors) throws Exception {
    FutureTask<String> read = new FutureTask<>(pipe::readLine);
    new Thread(read).start();
    String line = read.get(5, TimeUnit.MINUTES);
    assertThat(line).as("The server ended: %s", Files.readString(errors)).isNotNull();
    return line;
  }

  /** The marks that one table has and the other lacks. */
  private static Set<String> torn() {
    Set<String> stores = marks(Shop.STORES);
    Set<String> orders = marks(Shop.ORDERS);
    return Stream.concat(stores.stream(), orders.stream())
        .filter(mark -> stores.contains(mark) != orders.contains(mark))
        .collect(Collectors.toSet());
  }

  private static Set<String> marks(TableIdentifier id) {
    try (HookedCatalog catalog = Scratch.catalog()) {
      return marksOf(catalog, id);
    }
  }
}
