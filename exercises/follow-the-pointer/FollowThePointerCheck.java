import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.pointerOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class FollowThePointerCheck {
  @Test
  @Points(2)
  void findsTheFilesOfSeveralCommits(Answer answer, Catalog catalog, Random random) {
    Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
    orders
        .newAppend()
        .appendFile(write(orders, "2026-02", random))
        .appendFile(write(orders, "2026-03", random))
        .commit();

    assertFinds(answer, catalog, orders);
  }

  @Test
  void leavesOutFilesThatWereRemovedOrNeverCommitted(
      Answer answer, Catalog catalog, Random random) {
    Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01", "2026-02"));
    orders.newDelete().deleteFile(Rows.files(orders).get(random.nextInt(2))).commit();
    write(orders, "2026-03", random);

    assertFinds(answer, catalog, orders);
  }

  @Test
  void copesWithATableThatHasNoSnapshot(Answer answer, Catalog catalog) {
    answer.ifItThrows(
        NullPointerException.class,
        diagnosis(
            "no-snapshot", "This table was only just created, so its current snapshot is null."));

    assertFinds(answer, catalog, catalog.loadTable(Shop.createOrders(catalog)));
  }

  private static DataFile write(Table orders, String month, Random random) {
    return Rows.write(orders, month + "-till-" + random.nextInt(100), Shop.orders(month));
  }

  private static void assertFinds(Answer answer, Catalog catalog, Table table) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    List<String> expected = new ArrayList<>(List.of(pointerOf(table)));
    Snapshot current = table.currentSnapshot();
    if (current != null) {
      expected.add(current.manifestListLocation());
      current.allManifests(table.io()).forEach(manifest -> expected.add(manifest.path()));
      Rows.files(table).forEach(file -> expected.add(file.location()));
    }

    Set<?> returned = answer.call(Set.class, "filesInUse", table);

    baseline.assertUnchanged();
    List<String> found = returned.stream().map(String::valueOf).toList();
    assertThat(namesOutside(expected, found))
        .as(
            diagnosis(
                "missing-files",
                "A reader needs these files, and their full locations are not in your result. Include each level, and follow every manifest in the list."))
        .isEqualTo(List.of());
    assertThat(namesOutside(found, expected))
        .as(
            diagnosis(
                "unused-files",
                "These files are in your result, and the current state does not need them. Follow only the current metadata file and its current snapshot, which is the whole table."))
        .isEqualTo(List.of());
  }

  private static List<String> namesOutside(List<String> locations, List<String> others) {
    return locations.stream()
        .filter(file -> !others.contains(file))
        .map(Show::name)
        .sorted()
        .toList();
  }
}
