import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class UndoDoubleLoadCheck {
  private static final String METHOD = "undoRepeats";

  private final List<String> keptFiles = new ArrayList<>();
  private final List<Long> keptIds = new ArrayList<>();
  private Table table;
  private Random random;
  private String till;

  private record Load(List<Record> rows, List<DataFile> files) {}

  @BeforeEach
  void createTheOrders(Catalog catalog, Random random) {
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    till = "till-" + random.nextInt(1000) + "-";
  }

  @Test
  @Points(2)
  void takesOutEveryRepeatInOneCommit(Answer answer, Catalog catalog) {
    keep(load("2026-01", 1, true));
    load("2026-01", 2, true);
    keep(load("2026-02", 1, true));
    keep(load("2026-03", 1, false));
    load("2026-01", 1, true);
    load("2026-02", 1, true);

    assertRepaired(
        answer,
        catalog,
        "lost-rows",
        "Orders that should stay are gone. One copy of each batch stays, and so does all that was committed after a repeat.");
  }

  @Test
  @Points(2)
  void doesNotCountALoadThatWasRolledBack(Answer answer, Catalog catalog) {
    keep(load("2026-01", 1, true));
    load("2026-02", 1, true);
    table.manageSnapshots().rollbackTo(table.currentSnapshot().parentId()).commit();
    keep(load("2026-02", 1, true));
    load("2026-01", 1, true);

    assertRepaired(
        answer,
        catalog,
        "counted-rolled-back",
        "One batch was loaded, rolled back and loaded again, and you removed its only copy. Look at the ancestors, and not at all snapshots.");
  }

  @Test
  void leavesASoundTableAlone(Answer answer, Catalog catalog) {
    keep(load("2026-01", 1, true));
    keep(load("2026-02", 1, false));
    keep(load("2026-02", 1, false));
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, table);

    assertThat(valuesOf(baseline.assertHistoryKept(), "order_id"))
        .as(
            diagnosis(
                "unnamed-commits", "Commits without a batch-id are no repeats of each other."))
        .containsExactlyInAnyOrderElementsOf(keptIds);
    baseline.assertUnchanged();
  }

  /** Appends two orders of the month, in one file or two, whose names tell nothing. */
  private Load load(String month, int fileCount, boolean named) {
    List<Record> rows = Shop.orders(month, 2);
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < 2; i += 2 / fileCount) {
      String name = "part-" + random.nextInt(1000);
      files.add(Rows.write(table, name, rows.subList(i, i + 2 / fileCount)));
    }
    AppendFiles append = table.newAppend();
    files.forEach(append::appendFile);
    if (named) {
      append.set("batch-id", till + month);
    }
    append.commit();
    return new Load(rows, files);
  }

  private void keep(Load load) {
    load.rows().forEach(row -> keptIds.add((Long) row.getField("order_id")));
    load.files().forEach(file -> keptFiles.add(Show.name(file.location())));
  }

  private void assertRepaired(Answer answer, Catalog catalog, String lost, String advice) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, table);

    Table now = baseline.assertHistoryKept();
    List<Object> ids = valuesOf(now, "order_id");
    assertThat(ids).as(diagnosis(lost, advice)).containsAll(keptIds);
    assertThat(ids)
        .as(
            diagnosis(
                "still-repeated",
                "Some orders are still repeated. A batch can come back more than once, after other commits, and in several files."))
        .containsExactlyInAnyOrderElementsOf(keptIds);
    assertThat(Rows.files(now).stream().map(file -> Show.name(file.location())).toList())
        .as(diagnosis("wrong-copy", "Keep the earliest copy's files. Ancestors come newest first."))
        .containsExactlyInAnyOrderElementsOf(keptFiles);
    assertThat(answer.commits())
        .as(
            diagnosis(
                "several-commits",
                "Between your commits, readers saw a table that was half repaired. Put all the files in one delete."))
        .isEqualTo(1);
  }
}
