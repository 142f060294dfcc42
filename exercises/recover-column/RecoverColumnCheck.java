import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class RecoverColumnCheck {
  private static final String ID = "store_id";

  private final List<Object> values = new ArrayList<>();
  private Catalog catalog;
  private Random random;
  private Table stores;
  private String column;

  @BeforeEach
  void fillAColumn(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    stores = catalog.loadTable(Shop.createStores(catalog));
    column = "contact_" + random.nextInt(1000);
    stores.updateSchema().addColumn(column, Types.StringType.get()).commit();
    openAKiosk(4);
    openAKiosk(5);
    values.addAll(valuesOf(stores, column));
    stores.updateSchema().deleteColumn(column).commit();
  }

  @Test
  void bringsTheValuesBack(Answer answer) {
    assertRecovered(answer);
  }

  @Test
  @Points(2)
  void keepsTheKiosksThatCameAfterTheDrop(Answer answer) {
    for (int id = 6; id <= 7; id++) {
      openAKiosk(id);
      values.add(null);
    }

    assertRecovered(answer);
  }

  /** {@code Rows.append} leaves the last value out once the table has no column for it. */
  private void openAKiosk(int id) {
    List<Types.NestedField> columns = new ArrayList<>(Shop.STORES_SCHEMA.columns());
    columns.add(optional(4, column, Types.StringType.get()));
    Record kiosk =
        Rows.of(
            new Schema(columns),
            id,
            "Kiosk " + random.nextInt(100),
            "Faro",
            "555-0" + (100 + random.nextInt(100)));
    Rows.append(stores, "kiosk", List.of(kiosk));
  }

  private void assertRecovered(Answer answer) {
    Table before = catalog.loadTable(Shop.STORES);
    Baseline baseline = Baseline.of(catalog, Shop.STORES);

    answer.call("recoverColumn", before, column);

    Table after = baseline.assertHistoryKept();
    assertThat(columnsOf(after))
        .as(
            diagnosis(
                "no-column",
                "The table should have the columns that it had before the drop. A rollback does not change the schema: add the column again."))
        .containsExactlyInAnyOrder(ID, "name", "city", column);
    Types.NestedField added = after.schema().findField(column);
    assertThat((added.isOptional() ? "optional " : "required ") + added.type())
        .as(diagnosis("wrong-type", "Not every kiosk has a value for this column."))
        .isEqualTo("optional string");
    assertThat(sorted(after, ID))
        .as(
            diagnosis(
                "lost-kiosks",
                "Each kiosk must be there once. An old snapshot lacks those that came after it, and an append leaves the old rows beside the new ones."))
        .isEqualTo(sorted(before, ID));
    assertThat(sorted(after, column))
        .as(
            diagnosis(
                "values-missing",
                "The new column has a new field id, which no old file knows. Read the values from the newest snapshot that had the column, and write them again."))
        .isEqualTo(values);
    for (String other : List.of("name", "city")) {
      assertThat(sorted(after, other))
          .as(diagnosis("changed-values", "The column \"" + other + "\" should keep its values."))
          .isEqualTo(sorted(before, other));
    }
  }

  /** A column's values in the order of the kiosks' ids, whichever column the answer put first. */
  private static List<Object> sorted(Table table, String column) {
    return Rows.read(table).stream()
        .sorted(Comparator.comparing(row -> (Integer) row.getField(ID)))
        .map(row -> row.getField(column))
        .toList();
  }
}
