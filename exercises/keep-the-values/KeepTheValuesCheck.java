import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.EdgeValues;
import workbook.check.TableStates;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class KeepTheValuesCheck {
  private static final String METHOD = "migrate";
  private static final String TAKINGS = "takings_cents";

  private final List<Record> kiosks = new ArrayList<>();
  private final List<String> files = new ArrayList<>();
  private Answer answer;
  private Table stores;
  private Schema before;
  private int schemas;
  private Baseline baseline;

  /** The files are of two schemas, and the highest field id belongs to a dropped column. */
  @BeforeEach
  void createAnOldTable(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    stores = TableStates.createWithOtherFieldIds(catalog, Shop.STORES, Shop.STORES_SCHEMA, random);
    Rows.append(stores, "stores", EdgeValues.withNulls(Shop.stores(), random));
    stores
        .updateSchema()
        .addColumn(TAKINGS, Types.IntegerType.get())
        .addColumn("phone", Types.StringType.get())
        .addColumn("manager", Types.StringType.get())
        .commit();
    String town = "Town " + random.nextInt(100);
    int takings = 1 + random.nextInt(90_000);
    Rows.append(
        stores,
        "airport",
        List.of(Rows.of(stores.schema(), 4, "Airport", town, takings, "555-0104", "Ana")));
    stores.updateSchema().deleteColumn("manager").moveFirst("city").commit();
    before = stores.schema();
    schemas = stores.schemas().size();
    baseline = Baseline.of(catalog, Shop.STORES);
    noteTheContents();
  }

  @Test
  void keepsEveryValue() {
    answer.call(METHOD, stores);

    assertMigrated();
  }

  @Test
  void makesAllChangesOrNoneOnABusyTable() {
    answer
        .explore()
        .beforeEach(this::noteTheContents)
        .rival("a new kiosk", this::rivalOpensAKiosk)
        .mayThrow(CommitFailedException.class)
        .call(METHOD, stores)
        .check(
            run -> {
              boolean untouched = baseline.assertSameTable().schema().sameSchema(before);
              if (untouched && run.ran("a new kiosk")) {
                assertThat(run.returned())
                    .as(
                        diagnosis(
                            "swallowed",
                            "Your commit was refused, and your method returned as if the table were migrated. Let the exception out."))
                    .isFalse();
              } else {
                assertMigrated();
              }
            });
  }

  private void noteTheContents() {
    kiosks.clear();
    kiosks.addAll(Rows.read(stores));
    files.clear();
    Rows.files(stores).forEach(file -> files.add(Show.name(file.location())));
  }

  /** It fills only columns that the table has both before and after the migration. */
  private void rivalOpensAKiosk() {
    Record kiosk = GenericRecord.create(before).copy("store_id", 5, "name", "Beach");
    DataFile file = Rows.write(stores, "beach", List.of(kiosk));
    stores.newAppend().appendFile(file).commit();
    kiosks.add(kiosk);
    files.add(Show.name(file.location()));
  }

  private void assertMigrated() {
    Table after = baseline.assertHistoryKept();
    assertThat(after.schema().columns().stream().map(c -> c.name() + " " + c.type()).toList())
        .as(
            diagnosis(
                "wrong-columns", "Make the three changes, leave the other columns, and commit."))
        .containsExactlyInAnyOrder(
            "name string",
            "owner string",
            "phone string",
            "store_id int",
            "takings_cents long",
            "town string");
    assertThat(after.schema().findField("owner").isOptional())
        .as(
            diagnosis(
                "required-column",
                "You made \"owner\" required. No old file has a value for it, so the table can no longer be read."))
        .isTrue();
    assertThat(
            after.schema().columns().stream()
                .filter(Types.NestedField::isRequired)
                .map(Types.NestedField::name)
                .toList())
        .as(
            diagnosis(
                "changed-required",
                "These are the required columns. The migration should not change which they are."))
        .containsExactlyInAnyOrder("store_id", "name");
    assertThat(Rows.files(after).stream().map(file -> Show.name(file.location())).toList())
        .as(
            diagnosis(
                "rewrote-files",
                "The table has other data files now. These changes need only new metadata, so leave the files alone."))
        .containsExactlyInAnyOrderElementsOf(files);
    List<Record> rows = Rows.read(after);
    assertThat(byKiosk(rows, "town"))
        .as(
            diagnosis(
                "lost-towns",
                "The files hold the towns under the field id of \"city\". A column that you add has a new id, and so no values."))
        .isEqualTo(byKiosk(kiosks, "city"));
    assertThat(byKiosk(rows, TAKINGS))
        .as(
            diagnosis(
                "lost-takings",
                "A column that is dropped and added gets a new field id, even under the same name. Change the type of the one that is there."))
        .isEqualTo(byKiosk(kiosks, TAKINGS));
    for (String other : List.of("name", "phone")) {
      assertThat(byKiosk(rows, other))
          .as(diagnosis("changed-values", "The column \"" + other + "\" should keep its values."))
          .isEqualTo(byKiosk(kiosks, other));
    }
    assertThat(rows.stream().map(row -> row.getField("owner")).toList())
        .as(
            diagnosis(
                "owner-has-values",
                "\"owner\" has a field id that an earlier column had, and shows that column's values. Let addColumn choose the id."))
        .containsOnlyNulls();
    // A transaction makes several schemas in one commit, and a change of properties makes none.
    assertThat(Math.min(answer.commits(), after.schemas().size() - schemas))
        .as(
            diagnosis(
                "several-commits",
                "Between your commits, readers saw half a migration. One UpdateSchema can hold all three changes."))
        .isLessThanOrEqualTo(1);
  }

  /** As text, so that an int equals the same number as a long. */
  private static List<String> byKiosk(List<Record> rows, String column) {
    return rows.stream()
        .map(row -> row.getField("store_id") + ": " + row.getField(column))
        .sorted()
        .toList();
  }
}
