package example;

import static example.Batches.ORDERS;
import static example.Batches.append;
import static example.Batches.batches;
import static example.Batches.lookThenAppend;
import static example.Batches.validatedAppend;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workbook.races.Bound;
import workbook.races.CommitFault;
import workbook.races.Explorer;
import workbook.races.Schedule;
import workbook.races.ScheduleFailure;

class ExplorerTest {
  private static final Explorer.Invariant LOADED_ONCE =
      (given, schedule) -> assertThat(batches(given)).containsOnlyOnce("b");

  private final Catalog catalog = Batches.inMemory();

  private Explorer twice(Explorer.Job job) {
    return Explorer.on(catalog).job("first", job).job("second", job);
  }

  private Explorer appending() {
    return Explorer.on(catalog).job("job", given -> append(given.loadTable(ORDERS), "b").commit());
  }

  @Test
  void reportsTheSimplestWrongScheduleWithItsLines() {
    Explorer explorer = twice(given -> lookThenAppend(given, "b"));
    ScheduleFailure failure =
        catchThrowableOfType(ScheduleFailure.class, () -> explorer.check(LOADED_ONCE));

    assertThat(failure.getMessage().replaceAll("java:\\d+", "java:N"))
        .startsWith(
            """
            Wrong in this order of events:
              1. first   load the table, and see v0           Batches.java:N
              2. second  load the table, and see v0           Batches.java:N
              3. second  refresh inside commit(), and see v0  Batches.java:N
              4. second  commit v1 (append)                   Batches.java:N
              5. first   refresh inside commit(), and see v1  Batches.java:N
              6. first   commit v2 (append)                   Batches.java:N
            """)
        .endsWith("replay(\"1:job2\", …)");
    assertThat(batches(catalog)).isEmpty();
  }

  @Test
  void replaysASchedule() {
    Explorer explorer = twice(given -> lookThenAppend(given, "b"));
    assertThatThrownBy(() -> explorer.replay("1:job2", LOADED_ONCE))
        .isInstanceOf(ScheduleFailure.class);
    assertThat(explorer.replay("plain", LOADED_ONCE).failure()).isEmpty();
    assertThatThrownBy(() -> explorer.replay("1:job3", LOADED_ONCE))
        .hasMessageContaining("no job 3");
    assertThatThrownBy(() -> explorer.replay("x", LOADED_ONCE))
        .hasMessageContaining("no schedule's id");
  }

  @Test
  void passesARightJobAndSkipsEquivalentOrders() {
    Explorer explorer = twice(given -> validatedAppend(given, "b")).bound(new Bound(99, 0));
    int distinct = explorer.check(LOADED_ONCE);
    assertThat(distinct).isLessThan(explorer.keepEquivalentOrders().check(LOADED_ONCE));
  }

  @Test
  void aRivalOnAnotherTableNeedsOneSchedule() {
    assertThat(
            appending()
                .rival("other", given -> append(given.loadTable(Batches.LEDGER), "x").commit())
                .check(LOADED_ONCE))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "REFUSED, 1, none",
    "STORAGE_ERROR, 0, UncheckedIOException",
    "REQUEST_LOST, 0, CommitStateUnknownException",
    "REPLY_LOST, 1, CommitStateUnknownException",
    "ERROR_BEFORE_SWAP, 0, UncheckedSQLException",
    "ERROR_AFTER_SWAP, 1, UncheckedSQLException",
    "STAYS_DOWN, 0, UncheckedSQLException",
    "CRASH_BEFORE_SWAP, 0, crash",
    "CRASH_AFTER_SWAP, 1, crash"
  })
  void eachFaultHasItsEffect(CommitFault fault, int commits, String ending) {
    List<String> seen = new ArrayList<>();
    appending()
        .faults(fault)
        .mayThrow(RuntimeException.class)
        .bound(new Bound(1, 0))
        .check(
            (given, schedule) ->
                seen.add(
                    schedule.faults() + " " + batches(given).size() + " " + endingOf(schedule)));
    assertThat(seen).containsExactly("[] 1 none", "[" + fault + "] " + commits + " " + ending);
  }

  private static String endingOf(Schedule schedule) {
    return schedule.crashed("job")
        ? "crash"
        : schedule.thrownBy("job").map(e -> e.getClass().getSimpleName()).orElse("none");
  }

  @Test
  void aHandleDoesNotKnowOfACommitWhoseReplyWasLost() {
    List<Boolean> knew = new ArrayList<>();
    Explorer.Job job =
        given -> {
          Table table = given.loadTable(ORDERS);
          try {
            append(table, "b").commit();
          } catch (CommitStateUnknownException e) {
            knew.add(table.currentSnapshot() != null);
            table.refresh();
            knew.add(table.currentSnapshot() != null);
          }
        };
    Explorer.on(catalog).job("job", job).faults(CommitFault.REPLY_LOST).check(LOADED_ONCE);
    assertThat(knew).containsExactly(false, true);
  }

  @Test
  void aDeadProcessCannotCleanUp() {
    Explorer.Job job =
        given -> {
          try {
            append(given.loadTable(ORDERS), "b").commit();
          } finally {
            append(given.loadTable(ORDERS), "finally").commit();
          }
        };
    Schedule schedule =
        Explorer.on(catalog)
            .job("job", job)
            .replay(
                "2:job1+CRASH_AFTER_SWAP",
                (given, run) -> assertThat(batches(given)).containsExactly("b"));
    assertThat(schedule.crashed("job")).isTrue();
  }

  @Test
  void stopsAJobThatNeverGivesUp() {
    Explorer.Job stubborn =
        given -> {
          while (batchesOrNone(given).isEmpty()) {
            try {
              append(given.loadTable(ORDERS), "b").commit();
            } catch (UncheckedSQLException e) {
              // Tries again.
            }
          }
        };
    assertThatThrownBy(
            () ->
                Explorer.on(catalog)
                    .job("job", stubborn)
                    .faults(CommitFault.STAYS_DOWN)
                    .check(LOADED_ONCE))
        .hasMessageContaining("the catalog is down from now on")
        .hasMessageContaining("Does a loop never give up?");
  }

  private static List<String> batchesOrNone(Catalog catalog) {
    try {
      return batches(catalog);
    } catch (UncheckedSQLException e) {
      return List.of();
    }
  }

  @Test
  void anExceptionIsWrongUnlessItIsAllowed() {
    assertThatThrownBy(() -> appending().faults(CommitFault.REPLY_LOST).check(LOADED_ONCE))
        .hasMessageContaining("but the reply is lost")
        .hasMessageContaining("mayThrow");
  }

  @Test
  void aJobThatGoesRoundTheCatalogDoesNotPass() {
    assertThatThrownBy(
            () ->
                Explorer.on(catalog)
                    .job("job", given -> lookThenAppend(catalog, "b"))
                    .check(LOADED_ONCE))
        .hasMessageContaining("must use the catalog that it is given");
  }

  @Test
  void aFaultThatNeverStruckDoesNotPass() {
    assertThatThrownBy(
            () ->
                Explorer.on(catalog)
                    .job("job", Batches::batches)
                    .faults(CommitFault.REPLY_LOST)
                    .check((given, schedule) -> assertThat(batches(given)).isEmpty()))
        .hasMessageContaining("No fault ever struck");
  }

  @Test
  void judgesOnlyTheOutcomeOfCodeWhoseStepsVary() {
    AtomicInteger runs = new AtomicInteger();
    Explorer.Job restless =
        given -> {
          for (int i = runs.incrementAndGet() % 3; i > 0; i--) {
            given.loadTable(ORDERS);
          }
          CompletableFuture<?> aside = CompletableFuture.runAsync(() -> given.loadTable(ORDERS));
          validatedAppend(given, "b");
          aside.join();
        };
    assertThat(twice(restless).faults(CommitFault.REFUSED).check(LOADED_ONCE)).isGreaterThan(10);
  }

  @ParameterizedTest
  @CsvSource({"1", "2", "3", "4", "5"})
  void alwaysTriesARivalRightAfterAnUnknownOutcome(long seed) {
    Explorer.Job looksAtTheHead =
        given -> {
          try {
            append(given.loadTable(ORDERS), "b").commit();
          } catch (CommitStateUnknownException e) {
            Table table = given.loadTable(ORDERS);
            if (!"b".equals(table.currentSnapshot().summary().get("batch"))) {
              append(table, "b").commit();
            }
          }
        };
    Explorer explorer =
        Explorer.on(catalog)
            .job("job", looksAtTheHead)
            .rival("a sale", given -> append(given.loadTable(ORDERS), "x").commit())
            .faults(CommitFault.REPLY_LOST)
            .bound(new Bound(1, 1))
            .seed(seed);
    assertThatThrownBy(() -> explorer.check(LOADED_ONCE))
        .hasMessageContaining("2:job1+REPLY_LOST,3:rival1");
  }

  @Test
  void theSeedChoosesTheSamples() {
    Explorer explorer = twice(given -> validatedAppend(given, "b")).bound(new Bound(1, 3));
    List<String> first = ids(explorer.seed(1));
    assertThat(ids(explorer.seed(1))).isEqualTo(first);
    assertThat(ids(explorer.seed(2))).isNotEqualTo(first).hasSameSizeAs(first);
  }

  private static List<String> ids(Explorer explorer) {
    return explorer.tryAll(LOADED_ONCE).stream().map(Schedule::id).toList();
  }
}
