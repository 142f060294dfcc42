import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class MendTheUpsertCheck {
  private final Map<Long, Record> expected = new TreeMap<>();
  private Catalog catalog;
  private Random random;
  private Table table;

  @BeforeEach
  void loadTwoMonths(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    ((SupportsNamespaces) catalog).createNamespace(Namespace.of("shop"));
    PartitionSpec byMonth =
        PartitionSpec.builderFor(Shop.ORDERS_SCHEMA).month("ordered_at").build();
    table = catalog.createTable(Shop.ORDERS, Shop.ORDERS_SCHEMA, byMonth);
    table.updateSchema().setIdentifierFields("order_id").commit();
    append("2026-01");
    append("2026-02");
  }

  @Test
  @Points(2)
  void keepsOnlyTheLastVersionInABatch(Answer answer) {
    long twice = anyOf(100);
    upsert(
        answer,
        List.of(
            version(twice, "2026-01"),
            version(290, "2026-02"),
            version(anyOf(200), "2026-02"),
            version(twice, "2026-01"),
            version(290, "2026-02")),
        "same-batch",
        "The batch had two versions of some orders. An equality delete spares all rows of its own commit, and an identifier field enforces nothing.");
  }

  @Test
  @Points(2)
  void movesAnOrderToAnotherMonth(Answer answer) {
    upsert(
        answer,
        List.of(version(anyOf(100), "2026-04")),
        "moved-partition",
        "An order moved from January to April. The delete must be in the partition of the old row.");
  }

  @Test
  @Points(2)
  void reachesFilesOfAnOlderSpec(Answer answer) {
    table.updateSpec().addField("store_id").commit();
    append("2026-03");
    upsert(
        answer,
        List.of(version(anyOf(100), "2026-01"), version(anyOf(300), "2026-03")),
        "old-spec",
        "January was written before the spec changed. A delete applies only within its own spec, so write it with the spec of the old file.");
  }

  @Test
  void changesAnOrderAgainBesideARival(Answer answer) {
    long order = anyOf(200);
    String advice = "The order was changed twice, and its second version was in another month.";
    upsert(answer, List.of(version(order, "2026-05")), "moved-partition", advice);
    answer.beforeCommits(1, n -> append("2026-03"));
    upsert(answer, List.of(version(order, "2026-02")), "moved-partition", advice);
  }

  private long anyOf(long month) {
    return month + 1 + random.nextInt(4);
  }

  private Record version(long order, String month) {
    long cents = 1000L + random.nextInt(1_000_000);
    return Shop.order(order, 1 + random.nextInt(3), month + "-15T09:00", "mocha", cents);
  }

  private void append(String month) {
    table.refresh();
    List<Record> rows = Shop.orders(month, 4 + random.nextInt(3));
    Rows.append(table, month, rows);
    rows.forEach(row -> expected.put(id(row), row));
  }

  private void upsert(Answer answer, List<Record> batch, String doubled, String advice) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    int commits = answer.commits();
    Set<Integer> specs = Set.copyOf(table.specs().keySet());

    answer.call("upsertOrders", table, batch);

    batch.forEach(row -> expected.put(id(row), row));
    Table after = baseline.assertHistoryKept();
    List<Record> rows = Rows.read(after);
    List<Long> ids = rows.stream().map(row -> id(row)).toList();
    assertThat(ids).as(diagnosis(doubled, advice)).doesNotHaveDuplicates();
    assertThat(ids)
        .as(
            diagnosis(
                "lost-orders",
                "The table must have the batch's orders and all the others. A delete that is committed after the new rows takes them too."))
        .containsExactlyElementsOf(expected.keySet());
    assertThat(rows.stream().map(this::values).toList())
        .as(diagnosis("wrong-version", "Of several versions in a batch, the last one counts."))
        .isEqualTo(expected.values().stream().map(this::values).toList());
    assertThat(answer.commits() - commits)
        .as(
            diagnosis(
                "several-commits",
                "Make one commit, a row delta, so that no reader finds half of the batch."))
        .isEqualTo(1);
    assertThat(SnapshotChanges.builderFor(after).build().removedDataFiles())
        .as(diagnosis("rewrote-data", "Leave the old data files in the table, and add deletes."))
        .isEmpty();
    assertThat(after.specs().keySet())
        .as(diagnosis("changed-spec", "Leave the table's specs as they are."))
        .isEqualTo(specs);
  }

  // By name, since a row of a file with position deletes comes with an extra column.
  private List<Object> values(Record row) {
    return Shop.ORDERS_SCHEMA.columns().stream()
        .map(column -> row.getField(column.name()))
        .toList();
  }

  private static Long id(Record row) {
    return (Long) row.getField("order_id");
  }
}
