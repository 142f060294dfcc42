import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.addColumn;
import static workbook.check.Tables.columnsOf;
import static workbook.check.Tables.valuesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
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

class ColumnWithRowsCheck {
  private static final String METHOD = "addColumnWithRows";

  private final List<Record> rows = new ArrayList<>();
  private final List<Object> kiosks = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();
  private Table table;
  private Baseline baseline;
  private String column;

  @BeforeEach
  void createTheKiosks(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createStores(catalog));
    table
        .updateProperties()
        .set("commit.retry.min-wait-ms", "1")
        .set("commit.retry.max-wait-ms", "1")
        .commit();
    baseline = Baseline.of(catalog, Shop.STORES);
    column = "seats_" + random.nextInt(1000);
    Schema wider = table.updateSchema().addColumn(column, Types.LongType.get()).apply();
    for (int i = 2 + random.nextInt(3); i > 0; i--) {
      rows.add(Rows.of(wider, 10 + rows.size(), "New " + i, "Faro", 1L + random.nextInt(40)));
    }
    kiosks.addAll(valuesOf(table, "store_id"));
    columns.addAll(columnsOf(table));
  }

  @Test
  @Points(2)
  void publishesBothInOneSwap(Answer answer) {
    answer.call(METHOD, table, column, rows);

    assertPublished(answer, "Inside a transaction, commit() only stages. Did you publish it?");
  }

  @Test
  @Points(2)
  void outlastsTwoRivalCommits(Answer answer, Catalog catalog) {
    answer.beforeCommits(2, n -> rivalCommits(catalog, n));
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "no-retry",
            "The rival won twice. Iceberg cannot replay a schema change, so it is up to you to refresh and stage everything again."));

    answer.call(METHOD, table, column, rows);

    assertPublished(
        answer,
        "A rival won, and you returned without your change. A transaction that has thrown can report success and commit nothing: start a new one.");
  }

  @Test
  void leavesNothingAndSaysSoWhenTheCatalogIsDown(Answer answer) {
    answer.beforeCommits(25, n -> answer.failAttempt(n, Fault.OUTAGE));

    if (answer.callThrows(Exception.class, METHOD, table, column, rows)) {
      assertThat(answer.attempts())
          .as(diagnosis("no-attempt", "Your method threw before it tried to commit."))
          .isPositive();
      baseline.assertUnchanged();
    } else {
      assertPublished(answer, "The commit failed, and you returned as if all were well.");
    }
  }

  private void rivalCommits(Catalog catalog, int n) {
    if (n == 1) {
      addColumn(catalog, Shop.STORES, "region");
      columns.add("region");
    } else {
      Record kiosk = Rows.of(Shop.STORES_SCHEMA, 4, "Airport", "Porto");
      Rows.append(catalog.loadTable(Shop.STORES), "rival", List.of(kiosk));
      kiosks.add(4);
    }
  }

  private void assertPublished(Answer answer, String ifMissing) {
    Table now = baseline.assertHistoryKept();
    assertThat(columnsOf(now)).as(diagnosis("not-published", ifMissing)).contains(column);
    assertThat(answer.commits())
        .as(
            diagnosis(
                "two-swaps",
                "You swapped the pointer more than once, so readers could see half of your change. Take every operation from the transaction, and none from the table."))
        .isEqualTo(1);
    Types.NestedField added = now.schema().findField(column);
    assertThat((added.isOptional() ? "optional " : "required ") + added.type())
        .as(diagnosis("wrong-type", "The new column is not of the kind that was asked for."))
        .isEqualTo("optional long");
    columns.add(column);
    assertThat(columnsOf(now))
        .as(diagnosis("lost-rival", "Other columns changed too. Add only yours."))
        .containsExactlyInAnyOrderElementsOf(columns);

    List<Object> values = new ArrayList<>();
    kiosks.forEach(old -> values.add(null));
    rows.forEach(row -> values.add(row.getField(column)));
    rows.forEach(row -> kiosks.add(row.getField("store_id")));
    assertThat(valuesOf(now, "store_id"))
        .as(diagnosis("wrong-rows", "The table must keep its rows, and gain each given row once."))
        .isEqualTo(kiosks);
    assertThat(valuesOf(now, column))
        .as(
            diagnosis(
                "lost-values",
                "The new column lacks its values. A file knows columns by field id, so write it for the draft that you publish: only that has the right id."))
        .isEqualTo(values);
  }
}
