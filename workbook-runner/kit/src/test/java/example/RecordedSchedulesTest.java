package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import workbook.kit.Scratch;
import workbook.kit.Shop;
import workbook.races.Bound;
import workbook.races.CommitFault;
import workbook.races.Explorer;
import workbook.record.RecordedSchedules;
import workbook.record.RecordedSchedules.Move;
import workbook.record.RecordedSchedules.Run;

/** Outside the workbook's packages, whose code the explorer takes for a library's. */
class RecordedSchedulesTest {
  private static void addColumn(Catalog catalog, String name) {
    catalog.loadTable(Shop.ORDERS).updateSchema().addColumn(name, Types.LongType.get()).commit();
  }

  @Test
  void anIntentHasTheFaultButNotTheResultAndAWrongRunHasItsCause() throws IOException {
    try (InMemoryCatalog catalog = new InMemoryCatalog()) {
      catalog.initialize("test", Map.of());
      Shop.createOrders(catalog);
      Explorer explorer =
          Explorer.on(catalog)
              .job("job", given -> addColumn(given, "a"))
              .rival("a migration", given -> addColumn(given, "b"))
              .faults(CommitFault.REPLY_LOST)
              .mayThrow(RuntimeException.class)
              .bound(new Bound(1, 0));

      List<Run> runs =
          RecordedSchedules.of(
                  "name",
                  explorer.tryAll(
                      (given, schedule) -> {
                        if (given.loadTable(Shop.ORDERS).schema().findField("a") == null) {
                          throw new AssertionError("No column");
                        }
                      }))
              .runs();

      assertThat(runs.stream().flatMap(run -> run.moves().stream()))
          .containsOnly(
              new Move("job", "load the table", "load the table, and see v0"),
              new Move("job", "load the table", "load the table, and see v1"),
              new Move("job", "try to commit (add a)", "commit v1 (add a)"),
              new Move("job", "try to commit (add a)", "commit v2 (add a)"),
              new Move("job", "try to commit (add a)", "try to commit (add a), and lose the race"),
              new Move(
                  "job",
                  "try to commit (add a), but the reply is lost",
                  "commit v1 (add a), but the reply is lost"),
              new Move("rival", "a migration", "a migration: commit v1 (add b)"));
      assertThat(runs).filteredOn(Run::wrong).extracting(Run::cause).containsExactly("No column");
    }
  }

  @Test
  void noSchedulesAreRefused() {
    assertThatThrownBy(() -> Scratch.schedules("empty", List.of()))
        .hasMessageContaining("Explorer.tryAll");
  }
}
