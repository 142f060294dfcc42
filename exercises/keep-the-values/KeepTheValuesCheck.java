import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.snapshotsOf;
import static workbook.check.Tables.valuesOf;

import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.kit.Rows;
import workbook.kit.Shop;

class KeepTheValuesCheck {
  private static final String TAKINGS = "takings_cents";

  @Test
  void keepsEveryValue(Answer answer, Catalog catalog, Random random) {
    Table stores = catalog.createTable(Shop.STORES, Shop.STORES_SCHEMA);
    openAKioskWithTakings(stores, random);

    assertMigrated(answer, catalog);
  }

  @Test
  void copesWithFilesFromEarlierSchemas(Answer answer, Catalog catalog, Random random) {
    Table stores = catalog.loadTable(Shop.createStores(catalog));
    openAKioskWithTakings(stores, random);
    stores.updateSchema().moveFirst("city").commit();

    assertMigrated(answer, catalog);
  }

  private static void openAKioskWithTakings(Table stores, Random random) {
    stores.updateSchema().addColumn(TAKINGS, Types.IntegerType.get()).commit();
    Record kiosk =
        Rows.of(
            stores.schema(),
            4,
            "Airport",
            "Town " + random.nextInt(100),
            1 + random.nextInt(90_000));
    Rows.append(stores, "airport", List.of(kiosk));
  }

  private static void assertMigrated(Answer answer, Catalog catalog) {
    // A handle that has just committed reloads on its next use, and would see the answer's work.
    Table before = catalog.loadTable(Shop.STORES);
    Baseline baseline = Baseline.of(catalog, Shop.STORES);

    answer.call("migrate", before);

    Table after = baseline.assertHistoryKept();
    assertThat(
            after.schema().columns().stream().map(c -> c.name() + " " + c.type()).sorted().toList())
        .as(
            diagnosis(
                "wrong-columns", "Make the three changes, leave the other columns, and commit."))
        .isEqualTo(
            List.of(
                "name string",
                "owner string",
                "store_id int",
                "takings_cents long",
                "town string"));
    assertThat(after.schema().findField("owner").isOptional())
        .as(
            diagnosis(
                "required-column",
                "You made \"owner\" required. No old file has a value for it, so the table can no longer be read."))
        .isTrue();
    assertThat(snapshotsOf(after).size())
        .as(
            diagnosis(
                "rewrote-files",
                "The table has a new snapshot. These changes need only new metadata, so leave the data files alone."))
        .isEqualTo(snapshotsOf(before).size());
    assertThat(valuesOf(after, "town"))
        .as(
            diagnosis(
                "lost-towns",
                "The files hold the towns under the field id of \"city\". A column that you add has a new id, and so no values."))
        .isEqualTo(valuesOf(before, "city"));
    assertThat(valuesOf(after, TAKINGS).toString())
        .as(
            diagnosis(
                "lost-takings",
                "A column that is dropped and added gets a new field id, even under the same name. Change the type of the one that is there."))
        .isEqualTo(valuesOf(before, TAKINGS).toString());
    assertThat(answer.commits())
        .as(
            diagnosis(
                "several-commits",
                "Between your commits, readers saw half a migration. One UpdateSchema can hold all three changes."))
        .isEqualTo(1);
  }
}
