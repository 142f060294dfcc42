import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CountBetweenCheck {
  private static final LocalDateTime FEBRUARY = LocalDateTime.of(2026, 2, 1, 0, 0);
  private static final LocalDateTime MARCH = FEBRUARY.plusMonths(1);

  private final List<Record> orders = new ArrayList<>();
  private Catalog catalog;
  private Table table;
  private int perMonth;

  @BeforeEach
  void createTheTable(Catalog catalog, Random random) {
    this.catalog = catalog;
    table = catalog.loadTable(Shop.createOrders(catalog));
    perMonth = 5 + random.nextInt(8);
  }

  @Test
  void countsAWholeMonth(Answer answer) {
    table.updateSpec().addField(Expressions.month("ordered_at")).commit();
    loadThreeMonths();
    answer.ifItThrows(
        IllegalArgumentException.class,
        diagnosis(
            "not-a-literal",
            "An expression takes no LocalDateTime. Give it the time as ISO text, or as microseconds."));

    long count = count(answer, FEBRUARY, MARCH);

    assertThat(count)
        .as(
            diagnosis(
                "no-filter",
                "You counted the whole table for February. A scan is immutable: do you use the one that filter(…) returns?"))
        .isNotEqualTo(orders.size());
    assertThat(count)
        .as(
            diagnosis(
                "wrong-unit",
                "You found no order in February. A plain number is read as microseconds, so milliseconds mean January 1970."))
        .isNotZero();
    assertThat(count)
        .as(diagnosis("wrong-count", "That is not February's count."))
        .isEqualTo(perMonth);
  }

  @Test
  @Points(2)
  void countsPartOfAFile(Answer answer, Random random) {
    table.updateSpec().addField(Expressions.month("ordered_at")).commit();
    loadThreeMonths();
    LocalDateTime from = FEBRUARY.plusDays(7 + random.nextInt(7));
    LocalDateTime until = MARCH.plusDays(7 + random.nextInt(7));

    long count = count(answer, from, until);

    assertThat(count)
        .as(
            diagnosis(
                "whole-files",
                "You counted all of February and March, for a range that cuts through both. A scan's filter prunes files, and drops no row from those that remain."))
        .isNotEqualTo(2L * perMonth);
    assertThat(count)
        .as(diagnosis("wrong-count", "The range was from " + from + " until " + until + "."))
        .isEqualTo(expected(from, until));
  }

  @Test
  void includesTheStartAndExcludesTheEnd(Answer answer) {
    loadThreeMonths();
    LocalDateTime order = timeOf(orders.get(perMonth + 1));
    LocalDateTime later = order.plusSeconds(1);

    assertThat(List.of(count(answer, order, later), count(answer, order.minusSeconds(1), order)))
        .as(
            diagnosis(
                "wrong-edge",
                "An order at exactly `from` counts, and one at exactly `until` does not."))
        .containsExactly(1L, 0L);
  }

  @Test
  @Points(2)
  void opensNoFileThatItsBoundsRuleOut(Answer answer) {
    loadThreeMonths();
    for (DataFile file : Rows.files(table)) {
      if (!file.location().endsWith("2026-02.parquet")) {
        table.io().deleteFile(file.location());
      }
    }
    answer.ifItThrows(
        NotFoundException.class,
        diagnosis(
            "opened-pruned-file",
            "You opened January or March for a range in February. Give the filter to the scan, so that it can prune."));
    LocalDateTime from = FEBRUARY.plusDays(8);

    assertThat(count(answer, from, MARCH))
        .as(diagnosis("wrong-count", "The range was from " + from + " until " + MARCH + "."))
        .isEqualTo(expected(from, MARCH));
  }

  private void loadThreeMonths() {
    for (String month : List.of("2026-01", "2026-02", "2026-03")) {
      List<Record> rows = Shop.orders(month, perMonth);
      Rows.append(table, month, rows);
      orders.addAll(rows);
    }
  }

  private long count(Answer answer, LocalDateTime from, LocalDateTime until) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    long count = answer.call(Long.class, "countBetween", table, from, until);
    baseline.assertUnchanged();
    return count;
  }

  private long expected(LocalDateTime from, LocalDateTime until) {
    return orders.stream()
        .map(CountBetweenCheck::timeOf)
        .filter(time -> !time.isBefore(from) && time.isBefore(until))
        .count();
  }

  private static LocalDateTime timeOf(Record order) {
    return (LocalDateTime) order.getField("ordered_at");
  }
}
