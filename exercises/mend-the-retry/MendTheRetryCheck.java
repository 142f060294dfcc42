import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Fault;
import workbook.check.Points;
import workbook.kit.Shop;

class MendTheRetryCheck {
  private static final String METHOD = "ensureColumn";

  private final List<String> expected = new ArrayList<>();
  private Catalog catalog;
  private Table stores;
  private Baseline baseline;
  private String column;

  @BeforeEach
  void createTheKiosks(Catalog catalog, Random random) {
    this.catalog = catalog;
    stores = catalog.loadTable(Shop.createStores(catalog));
    baseline = Baseline.of(catalog, Shop.STORES);
    column = "note_" + random.nextInt(1000);
    expected.addAll(columnsOf(stores));
    expected.add(column);
  }

  @Test
  @Points(2)
  void outlastsThreeRivalCommits(Answer answer) {
    answer.beforeCommits(3, n -> rivalAdds("rival_" + n));

    answer.callThrows(CommitFailedException.class, METHOD, stores, column);

    assertThere(
        "stale-change",
        "A rival won up to three races, and your column never got in. Allow four attempts, and build a new UpdateSchema after each refresh: an old one stays tied to the old metadata.");
  }

  @Test
  @Points(2)
  void noticesThatTheRivalAddedTheSameColumn(Answer answer) {
    answer.beforeCommits(
        2,
        n -> {
          if (n == 1) {
            rivalAdds("region");
          } else {
            addColumn(catalog, Shop.STORES, column);
          }
        });
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "stale-decision",
            "The rival added the same column after you had looked. What you learned from the old metadata is stale too, so look again before each attempt."));

    answer.call(METHOD, stores, column);

    assertThere("stale-change", "You lost a race, and did not come back with a new change.");
    answer.call(METHOD, stores, column);
    assertThat(answer.commits())
        .as(
            diagnosis(
                "needless-commit", "The column was there already, so there was nothing to commit."))
        .isEqualTo(0);
  }

  @Test
  void neverFailsInSilence(Answer answer) {
    answer.beforeCommits(25, n -> answer.failAttempt(n, Fault.CONFLICT));

    if (answer.callThrows(Exception.class, METHOD, stores, column)) {
      baseline.assertUnchanged();
    } else {
      assertThere(
          "swallowed",
          "Every attempt lost, and your method returned as if the column were there. After the last attempt, let the exception out.");
    }
  }

  private void rivalAdds(String name) {
    addColumn(catalog, Shop.STORES, name);
    expected.add(name);
  }

  private void assertThere(String missing, String advice) {
    Table table = baseline.assertHistoryKept();
    assertThat(columnsOf(table)).as(diagnosis(missing, advice)).contains(column);
    assertThat(columnsOf(table))
        .as(
            diagnosis(
                "lost-rival",
                "Other columns changed too. Build on the table as it is now, and add only yours."))
        .containsExactlyInAnyOrderElementsOf(expected);
    Types.NestedField added = table.schema().findField(column);
    assertThat((added.isOptional() ? "optional " : "required ") + added.type())
        .as(diagnosis("wrong-type", "The rows that are already there have no value for it."))
        .isEqualTo("optional string");
    assertThat(valuesOf(table, "name"))
        .as(diagnosis("lost-rows", "The kiosks changed. A new column needs no rewrite."))
        .isEqualTo(valuesOf(stores, "name"));
  }
}
