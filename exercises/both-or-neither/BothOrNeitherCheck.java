import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class BothOrNeitherCheck {
  private static final String METHOD = "addColumnToBoth";

  /** What a table must still have afterwards. A rival adds to its columns. */
  private record Kept(Baseline baseline, List<String> columns, int rows) {}

  private final List<TableIdentifier> ids = new ArrayList<>();
  private final Map<TableIdentifier, Kept> kept = new HashMap<>();
  private Answer answer;
  private Catalog catalog;
  private String column;

  @BeforeEach
  void createTheTables(Answer answer, Catalog catalog, Random random) {
    this.answer = answer;
    this.catalog = catalog;
    ids.add(Shop.createStores(catalog));
    ids.add(Shop.createOrders(catalog, "2026-01"));
    Collections.shuffle(ids, random);
    for (TableIdentifier id : ids) {
      Table table = catalog.loadTable(id);
      kept.put(
          id,
          new Kept(
              Baseline.of(catalog, id),
              new ArrayList<>(columnsOf(table)),
              Rows.read(table).size()));
    }
    column = "note_" + random.nextInt(1000);
  }

  @Test
  @Points(2)
  void addsTheColumnToBothInOneCommit() {
    answer.call(METHOD, catalog, ids.get(0), ids.get(1), column);

    assertBoth(
        "no-column",
        "Nobody else was writing. A change is staged only once you call its commit() inside the transaction, and the catalog needs a TableCommit for each table.");
  }

  @Test
  @Points(2)
  void survivesARivalOnTheSecondTable() {
    answer.beforeCommits(1, n -> rivalAdds(ids.get(1)));

    assertBothOrNeither();
  }

  @Test
  void survivesARivalOnTheFirstTable() {
    answer.beforeCommits(1, n -> rivalAdds(ids.get(0)));

    assertBothOrNeither();
  }

  @Test
  void neverFailsInSilence() {
    answer.beforeCommits(25, n -> answer.failAttempt(n, Fault.CONFLICT));

    assertBothOrNeither();
  }

  private void rivalAdds(TableIdentifier id) {
    addColumn(catalog, id, "region");
    kept.get(id).columns().add("region");
  }

  private void assertBothOrNeither() {
    if (!answer.callThrows(
        CommitFailedException.class, METHOD, catalog, ids.get(0), ids.get(1), column)) {
      assertBoth(
          "swallowed",
          "A rival got in first, and your method returned as if all were well. Stage both changes again, or let the exception out.");
      return;
    }
    assertThat(answer.commits())
        .as(
            diagnosis(
                "torn",
                "You let the exception out after a commit of yours had gone in. Even if you undo it, readers have seen it. Send both changes in one request."))
        .isZero();
    ids.forEach(this::assertKept);

    answer.beforeCommits(0, n -> {});
    answer.call(METHOD, catalog, ids.get(0), ids.get(1), column);
    assertBoth("no-column", "Your method was called again after the rival had finished.");
  }

  private void assertBoth(String missing, String advice) {
    ids.forEach(id -> kept.get(id).baseline().assertSameTable());
    assertThat(ids.stream().filter(id -> !columnsOf(catalog, id).contains(column)).toList())
        .as(diagnosis(missing, "These tables lack the column. " + advice))
        .isEmpty();
    assertThat(answer.commits())
        .as(
            diagnosis(
                "two-commits",
                "Between two commits, one table has the column and the other has not, and a failure would leave them so. A Transaction covers one table. It is the catalog's commitTransaction that takes several."))
        .isEqualTo(1);
    for (TableIdentifier id : ids) {
      kept.get(id).columns().add(column);
      Types.NestedField added = assertKept(id).schema().findField(column);
      assertThat((added.isOptional() ? "optional " : "required ") + added.type())
          .as(diagnosis("wrong-type", "The rows that are already there have no value for it."))
          .isEqualTo("optional string");
    }
  }

  private Table assertKept(TableIdentifier id) {
    Table table = kept.get(id).baseline().assertHistoryKept();
    assertThat(columnsOf(table))
        .as(
            diagnosis(
                "lost-rival",
                "Other columns of "
                    + id
                    + " changed too. A staged schema replaces the current one, and only the requirements of TableCommit.create stop it from erasing a rival's."))
        .containsExactlyInAnyOrderElementsOf(kept.get(id).columns());
    assertThat(Rows.read(table).size())
        .as(diagnosis("lost-rows", "The number of rows changed. A new column needs no rewrite."))
        .isEqualTo(kept.get(id).rows());
    return table;
  }
}
