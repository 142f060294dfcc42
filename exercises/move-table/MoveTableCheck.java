import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.snapshotsOf;
import static workbook.check.Tables.valuesOf;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.NioFileIO;
import workbook.kit.Rows;
import workbook.kit.Scratch;
import workbook.kit.Shop;

class MoveTableCheck {
  private static final String METHOD = "moveTable";

  private JdbcCatalog target;
  private TableIdentifier id;
  private Table before;
  private Baseline neighbour;

  @BeforeEach
  void createBothCatalogs(Catalog catalog, Random random) {
    neighbour = Baseline.of(catalog, Shop.createStores(catalog));
    id = TableIdentifier.of("shop", "orders_" + random.nextInt(1000));
    before = catalog.createTable(id, Shop.ORDERS_SCHEMA);
    Rows.append(before, "january", Shop.orders("2026-01", 1 + random.nextInt(5)));
    Rows.append(before, "february", Shop.orders("2026-02", 1 + random.nextInt(5)));
    addColumn(catalog, id, "note");
    before.refresh();

    Path scratch = NioFileIO.path(before.location()).resolve("../../..").normalize();
    target = new JdbcCatalog(properties -> before.io(), null, true);
    target.initialize("team_" + random.nextInt(1000), Scratch.properties(scratch));
    target.createNamespace(id.namespace());
  }

  @AfterEach
  void close() {
    target.close();
  }

  @Test
  @Points(2)
  void movesThePointerAndNothingElse(Answer answer, Catalog catalog) {
    List<Object> orders = valuesOf(before, "order_id");
    List<Object> january = ordersInFirstSnapshot(before);
    String dataFile = Rows.files(before).get(0).location();

    answer.call(METHOD, catalog, id, target.name());

    assertThat(before.io().newInputFile(dataFile).exists())
        .as(
            diagnosis(
                "purged",
                "The table's data files are gone. A move copies nothing, so the target needs the very files that the source had. What does dropTable do by default?"))
        .isTrue();
    assertThat(namesIn(target))
        .as(
            diagnosis(
                "not-moved", "The target must get this one table, under the same identifier."))
        .containsExactly(id.name());
    assertThat(namesIn(catalog))
        .as(
            diagnosis(
                "two-pointers",
                "The source must lose this table and keep its others. While two catalogs point to a table, each accepts commits that the other never sees."))
        .containsExactly(Shop.STORES.name());
    Table moved = target.loadTable(id);
    assertThat(moved.uuid().equals(before.uuid()))
        .as(
            diagnosis(
                "copied",
                "The target has a new table, without the old one's history. Hand over the pointer, and not the rows."))
        .isTrue();
    assertThat(List.of(columnsOf(moved), snapshotsOf(moved).size(), valuesOf(moved, "order_id")))
        .as(
            diagnosis(
                "other-version",
                "The columns, the number of snapshots or the orders differ. Register the metadata file that the source points to now."))
        .isEqualTo(List.of(columnsOf(before), snapshotsOf(before).size(), orders));
    assertThat(ordersInFirstSnapshot(moved))
        .as(diagnosis("lost-history", "The first snapshot must read as it did before the move."))
        .isEqualTo(january);
    neighbour.assertUnchanged();
  }

  @Test
  void changesNothingIfTheNameIsTaken(Answer answer, Catalog catalog) {
    target.buildTable(id, Shop.STORES_SCHEMA).withLocation(before.location() + "_theirs").create();
    Baseline theirs = Baseline.of(target, id);
    Baseline ours = Baseline.of(catalog, id);

    boolean told =
        answer.callThrows(AlreadyExistsException.class, METHOD, catalog, id, target.name());

    assertThat(namesIn(catalog))
        .as(
            diagnosis(
                "dropped-first",
                "The name was taken in the target, and the source has lost the table all the same. Remove the old entry only when the new one is made."))
        .contains(id.name());
    theirs.assertUnchanged();
    ours.assertUnchanged();
    neighbour.assertUnchanged();
    assertThat(told)
        .as(
            diagnosis(
                "swallowed",
                "The table was not moved, and your caller was not told. Let AlreadyExistsException out."))
        .isTrue();
  }

  private List<String> namesIn(Catalog catalog) {
    return catalog.listTables(id.namespace()).stream().map(TableIdentifier::name).toList();
  }

  private static List<Object> ordersInFirstSnapshot(Table table) {
    return Rows.read(IcebergGenerics.read(table).useSnapshot(snapshotsOf(table).get(0)).build())
        .stream()
        .map(row -> row.getField("order_id"))
        .toList();
  }
}
