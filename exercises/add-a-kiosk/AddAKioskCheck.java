import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.snapshotsOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.kit.Rows;
import workbook.kit.Shop;

class AddAKioskCheck {
  private static final List<String> CITIES = List.of("Faro", "Braga", "Coimbra", "Sagres");

  @Test
  void addsAKioskToAnEmptyTable(Answer answer, Catalog catalog, Random random) {
    catalog.createTable(Shop.STORES, Shop.STORES_SCHEMA);

    assertAdds(answer, catalog, random, 1 + random.nextInt(9));
  }

  @Test
  void keepsTheKiosksThatAreThere(Answer answer, Catalog catalog, Random random) {
    Shop.createStores(catalog);
    answer.ifItThrows(
        AlreadyExistsException.class,
        diagnosis(
            "same-file-name",
            "A data file is written once and never changed, so each one needs a name of its own."));

    assertAdds(answer, catalog, random, 10 + random.nextInt(10));
    assertAdds(answer, catalog, random, 20 + random.nextInt(10));
  }

  private static void assertAdds(Answer answer, Catalog catalog, Random random, int id) {
    Table stores = catalog.loadTable(Shop.STORES);
    Baseline baseline = Baseline.of(catalog, Shop.STORES);
    String name = "Pier " + random.nextInt(100);
    String city = CITIES.get(random.nextInt(CITIES.size()));
    List<String> expected = new ArrayList<>(kiosksOf(stores));
    expected.add(id + " " + name + " in " + city);

    answer.call("addKiosk", stores, id, name, city);

    Table after = baseline.assertHistoryKept();
    assertThat(snapshotsOf(after).size() > snapshotsOf(stores).size())
        .as(
            diagnosis(
                "not-committed",
                "The table has no new snapshot, so readers see no new kiosk. Writing a file is not enough: hand it to an append, and call commit()."))
        .isTrue();
    assertThat(kiosksOf(after))
        .as(
            diagnosis(
                "wrong-rows",
                "The table should have the kiosks that it had, and one more with the values that your method was given."))
        .isEqualTo(expected);
  }

  private static List<String> kiosksOf(Table stores) {
    return Rows.read(stores).stream()
        .map(
            row ->
                row.getField("store_id")
                    + " "
                    + row.getField("name")
                    + " in "
                    + row.getField("city"))
        .toList();
  }
}
