package workbook.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.record.Event;

class HooksTest {
  @TempDir Path folder;
  private HookedCatalog catalog;
  private HookedCatalog rival;
  private Table table;
  private final List<String> seen = new ArrayList<>();

  @BeforeEach
  void anEmptyTableAndTwoConnections() {
    System.setProperty("workbook.scratch", folder.toString());
    catalog = Scratch.catalog();
    rival = Scratch.catalog("Rival");
    table = catalog.loadTable(Shop.createOrders(catalog));
  }

  @AfterEach
  void close() {
    catalog.close();
    rival.close();
    System.clearProperty("workbook.scratch");
  }

  @Test
  void hooksRunInOrderOnEitherSideOfTheSwap() {
    catalog.afterWrite(location -> seen.add(location.replaceFirst(".*\\.", "")));
    catalog.beforeSwap(1, n -> seen.add("before: " + committedRows()));
    catalog.afterSwap(1, n -> seen.add("after: " + committedRows()));

    append(table);

    assertThat(seen).containsExactly("parquet", "avro", "avro", "json", "before: 0", "after: 4");
  }

  @Test
  void aRivalInTheHookDefeatsThatManyAttempts() throws IOException {
    catalog.beforeSwap(
        2,
        n -> {
          seen.add("attempt " + n);
          append(rival.loadTable(Shop.ORDERS));
        });

    append(table);

    assertThat(seen).containsExactly("attempt 1", "attempt 2");
    assertThat(committedRows()).isEqualTo(12);
    assertThat(Scratch.eventLog().read(0))
        .filteredOn(event -> event.kind() == Event.Kind.REJECTED)
        .extracting(Event::actor)
        .containsExactly("You", "You");
  }

  @Test
  void commitsOfAHookOrOfAnotherConnectionSetOffNoHook() {
    catalog.afterSwap(
        9,
        n -> {
          seen.add("commit " + n);
          append(catalog.loadTable(Shop.ORDERS));
        });

    append(table);
    append(rival.loadTable(Shop.ORDERS));
    catalog.clearHooks();
    append(table);

    assertThat(seen).containsExactly("commit 1");
    assertThat(committedRows()).isEqualTo(16);
  }

  @Test
  void aFaultBeforeTheSwapCommitsNothingAndOneAfterItCommitsAll() {
    catalog.beforeSwap(
        1,
        n -> {
          throw new IOException("disk full");
        });
    assertThatThrownBy(() -> append(table)).hasRootCauseMessage("disk full");
    assertThat(committedRows()).isZero();

    catalog.afterSwap(
        1,
        n -> {
          throw new CommitStateUnknownException(new IOException("no reply"));
        });
    assertThatThrownBy(() -> append(table)).isInstanceOf(CommitStateUnknownException.class);
    assertThat(committedRows()).isEqualTo(4);
  }

  private static void append(Table table) {
    Rows.append(table, "orders", Shop.orders("2026-01"));
  }

  private int committedRows() {
    return Rows.read(rival.loadTable(Shop.ORDERS)).size();
  }
}
