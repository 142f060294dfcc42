import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;
import static workbook.check.Tables.snapshotsOf;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class MoveAMonthCheck {
  private final List<Record> orders = new ArrayList<>();
  private final List<Record> lateOrders = new ArrayList<>();
  private final List<String> toMove = new ArrayList<>();
  private final List<String> toKeep = new ArrayList<>();
  private Table table;
  private YearMonth month;

  @BeforeEach
  void loadThreeMonths(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog));
    table.updateSpec().addField(Expressions.month("ordered_at")).commit();
    month = YearMonth.of(2026, 2 + random.nextInt(11));
    orders.addAll(Shop.orders(month.minusMonths(1).toString(), 1));
    orders.addAll(Shop.orders(month.toString(), 2 + random.nextInt(2)));
    orders.addAll(Shop.orders(month.plusMonths(1).toString(), 1));
    Rows.append(table, "monthly", orders);
    for (DataFile file : Rows.files(table)) {
      boolean inMonth = table.spec().partitionToPath(file.partition()).endsWith(month.toString());
      (inMonth ? toMove : toKeep).add(file.location());
    }
  }

  @Test
  @Points(2)
  void changesTheSpecAndMovesTheMonth(Answer answer, Catalog catalog) {
    assertMoved(answer, catalog);
  }

  @Test
  void movesAMonthWhenTheSpecIsDailyAlready(Answer answer, Catalog catalog) {
    useDays();
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "changed-twice",
            "This table has the daily spec already. Look at table.spec() before you change it."));

    assertMoved(answer, catalog);
  }

  @Test
  void changesTheSpecAlthoughTheLoaderComesFirst(Answer answer, Catalog catalog) {
    answer.beforeCommits(3, n -> loaderAppends(month.plusMonths(1), n));
    answer.ifItThrows(
        CommitFailedException.class,
        diagnosis(
            "spec-not-retried",
            "The loader won up to three races in a row. Iceberg never retries a change of spec: refresh, build it again, and commit."));

    assertMoved(answer, catalog);
  }

  @Test
  @Points(2)
  void keepsOrdersThatArriveDuringTheRewrite(Answer answer, Catalog catalog) {
    useDays();
    answer.beforeCommits(3, n -> loaderAppends(month, n));
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "gave-up",
            "Validation saw a late order in this month, and there are up to three. Each time, start again from the read."));

    assertMoved(answer, catalog);
  }

  private void useDays() {
    table
        .updateSpec()
        .removeField("ordered_at_month")
        .addField(Expressions.day("ordered_at"))
        .commit();
  }

  private void loaderAppends(YearMonth when, int n) {
    Record order = Shop.order(9000 + n, 1, when + "-20T12:00", "mocha", 420);
    table.refresh();
    Rows.append(table, "late-" + n, List.of(order));
    lateOrders.add(order);
  }

  private void assertMoved(Answer answer, Catalog catalog) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call("moveToDays", table, month.toString());

    Table after = baseline.assertHistoryKept();
    assertThat(fieldsOf(after.spec()))
        .as(diagnosis("wrong-spec", "The spec must have one field: the day of ordered_at."))
        .containsExactly("day(ordered_at)");
    assertNoOrderWasHarmed(after);

    List<DataFile> files = Rows.files(after);
    List<String> locations = files.stream().map(DataFile::location).toList();
    assertThat(locations)
        .as(
            diagnosis(
                "not-moved",
                "The monthly file of "
                    + month
                    + " is still in the table. A new spec moves no data: you have to write the rows again."))
        .doesNotContainAnyElementsOf(toMove);
    assertThat(locations)
        .as(diagnosis("moved-too-much", "The files of other months must stay as they are."))
        .containsAll(toKeep);
    for (DataFile file : files) {
      if (!toKeep.contains(file.location()) && !file.location().contains("/late-")) {
        assertThat(fieldsOf(after.specs().get(file.specId())))
            .as(
                diagnosis(
                    "old-spec", "You wrote a file under the old spec. Change the spec first."))
            .containsExactly("day(ordered_at)");
      }
    }
  }

  private void assertNoOrderWasHarmed(Table after) {
    List<Record> expected = new ArrayList<>(orders);
    expected.addAll(lateOrders);
    List<Record> rows = Rows.read(after);
    assertThat(rows)
        .as(
            diagnosis(
                "doubled",
                "Some orders are there twice. A day is another partition than the month that it lies in, so replacing partitions leaves the monthly file."))
        .doesNotHaveDuplicates();
    assertThat(rows)
        .as(
            diagnosis(
                "lost-orders",
                "Orders are gone or changed. An overwrite by filter removes all that matches when it commits, even what arrived after your read."))
        .containsExactlyInAnyOrderElementsOf(expected);
    for (long snapshot : snapshotsOf(after)) {
      assertThat(Rows.read(IcebergGenerics.read(after).useSnapshot(snapshot).build()))
          .as(
              diagnosis(
                  "half-moved",
                  "For one snapshot, readers saw orders missing or doubled. Remove the old files and add the new ones in one commit."))
          .containsAll(orders)
          .doesNotHaveDuplicates();
    }
  }

  private static List<String> fieldsOf(PartitionSpec spec) {
    return spec.fields().stream()
        .map(f -> f.transform() + "(" + spec.schema().findColumnName(f.sourceId()) + ")")
        .toList();
  }
}
