import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;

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
import workbook.kit.Rows;
import workbook.kit.Shop;

class RetryAddColumnCheck {
  private static final String METHOD = "addColumnWithRetry";

  private final List<String> expected = new ArrayList<>();
  private Baseline baseline;
  private String column;

  @BeforeEach
  void createTheKiosks(Catalog catalog, Random random) {
    baseline = Baseline.of(catalog, Shop.createStores(catalog));
    expected.addAll(columnsOf(catalog, Shop.STORES));
    column = "note_" + random.nextInt(1000);
  }

  @Test
  void addsTheColumnWhenNobodyInterferes(Answer answer, Catalog catalog) {
    answer.call(METHOD, catalog, Shop.STORES, column);

    assertAdded("no-column", "Nobody else was writing. Did you commit, with the given name?");
  }

  @Test
  @Points(2)
  void triesAgainAfterLosingOnce(Answer answer, Catalog catalog) {
    answer.beforeCommits(1, n -> rivalAdds(catalog, "region"));

    if (answer.callThrows(CommitFailedException.class, METHOD, catalog, Shop.STORES, column)) {
      assertThat(answer.attempts() > 1)
          .as(
              diagnosis(
                  "no-retry",
                  "The rival added \"region\", and you tried only once. Losing a race is normal: catch the exception, and try again from the table's new state."))
          .isTrue();
      assertThat(answer.commits() > 0)
          .as(
              diagnosis(
                  "stale-handle",
                  "The rival added \"region\", and all "
                      + answer.attempts()
                      + " of your attempts failed the same way. Your Table still holds the metadata that it loaded before the rival's commit."))
          .isTrue();
    }
    assertAdded(
        "swallowed",
        "The rival got in first once, and your method returned with no column and no exception. Reload the table and build the change anew for each attempt.");
  }

  @Test
  @Points(2)
  void outlastsThreeRivalCommits(Answer answer, Catalog catalog) {
    answer.beforeCommits(3, n -> rivalAdds(catalog, "rival_" + n));
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "gave-up-early", "The rival wins three times in a row, so it takes four attempts."));

    answer.call(METHOD, catalog, Shop.STORES, column);

    assertAdded("swallowed", "The rival won three times, and you returned without the column.");
  }

  @Test
  void neverFailsInSilence(Answer answer, Catalog catalog) {
    answer.beforeCommits(25, n -> answer.failAttempt(n, Fault.CONFLICT));

    if (answer.callThrows(Exception.class, METHOD, catalog, Shop.STORES, column)) {
      assertThat(answer.attempts() > 3)
          .as(diagnosis("gave-up-early", "You gave up before the fourth attempt."))
          .isTrue();
      baseline.assertUnchanged();
    } else {
      assertAdded(
          "swallowed",
          "Every attempt lost, and your method returned as if all were well. After the last attempt, let the exception out.");
    }
  }

  private void rivalAdds(Catalog catalog, String name) {
    addColumn(catalog, Shop.STORES, name);
    expected.add(name);
  }

  private void assertAdded(String missing, String advice) {
    Table table = baseline.assertHistoryKept();
    assertThat(columnsOf(table)).as(diagnosis(missing, advice)).contains(column);
    expected.add(column);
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
    assertThat(Rows.read(table).size())
        .as(diagnosis("lost-rows", "The number of kiosks changed. A new column needs no rewrite."))
        .isEqualTo(Shop.stores().size());
  }
}
