package workbook.check;

import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Tables.cellsOf;
import static workbook.check.Tables.valuesOf;

import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.util.SnapshotUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workbook.kit.Rows;
import workbook.kit.Scratch;
import workbook.kit.Shop;

class TableStatesTest {
  private final JdbcCatalog catalog = new JdbcCatalog();
  private final List<Record> rows = Shop.orders("2026-01", 6);

  @BeforeEach
  void open(@TempDir Path folder) {
    catalog.initialize("test", Scratch.properties(folder));
  }

  @AfterEach
  void close() {
    catalog.close();
  }

  private Table create(String... properties) {
    return TableStates.create(catalog, Shop.ORDERS, Shop.ORDERS_SCHEMA, properties);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4096, 99999})
  void otherFieldIdsKeepTheColumnsAndTheRows(long seed) {
    Random random = new Random(seed);
    Table table =
        TableStates.createWithOtherFieldIds(catalog, Shop.ORDERS, Shop.ORDERS_SCHEMA, random);
    List<Record> withNulls = EdgeValues.withNulls(rows, random);

    assertThat(TableStates.appendInFiles(table, withNulls, 3, random)).hasSize(3);

    assertThat(table.snapshots()).hasSize(1);
    assertThat(cellsOf(Rows.read(table))).isEqualTo(cellsOf(withNulls));
    assertThat(valuesOf(table, "item")).containsNull();
    assertThat(Shop.ORDERS_SCHEMA.columns())
        .noneMatch(column -> table.schema().findField(column.name()).fieldId() == column.fieldId());
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "3"})
  void deletesApplyAcrossSpecsAndSurviveAMerge(String version) {
    Table table = create("format-version", version);
    Rows.append(table, "old", rows.subList(0, 3));
    TableStates.partitionBy(table, Expressions.ref("store_id"));
    List<DataFile> partitioned =
        TableStates.appendInFiles(table, rows.subList(3, 6), 1, new Random(1));

    for (long id : List.of(101L, 102L, 104L)) {
      assertThat(RowDeletes.commit(table, row -> row.getField("order_id").equals(id))).hasSize(1);
    }
    assertThat(RowDeletes.commit(table, row -> false)).isEmpty();
    table
        .newRowDelta()
        .addDeletes(RowDeletes.byEquality(table, null, "order_id", List.of(105L)))
        .commit();
    assertThat(valuesOf(table, "order_id")).containsExactly(103L, 106L);
    assertThat(partitioned).hasSize(3);
    assertThat(cellsOf(Rows.read(table))).isEqualTo(cellsOf(List.of(rows.get(2), rows.get(5))));

    TableStates.mergeFiles(table);
    assertThat(Rows.files(table)).hasSize(1);
    assertThat(valuesOf(table, "order_id")).containsExactly(103L, 106L);
  }

  @Test
  void snapshotsOffMainLeaveItsRowsAlone() {
    Table table = create();
    Rows.append(table, "main", rows);

    List<Long> ids = TableStates.addSnapshotsOffMain(table, Shop.orders("2026-02"), "batch", "b");

    assertThat(ids)
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(SnapshotUtil.currentAncestorIds(table));
    assertThat(ids)
        .hasSize(4)
        .allMatch(id -> table.snapshot(id).summary().get("batch").equals("b"));
    assertThat(table.refs()).containsOnlyKeys("main", "side", "kept");
    assertThat(Rows.read(table)).isEqualTo(rows);
    assertThat(TableStates.addStatistics(table))
        .containsExactly(
            table.statisticsFiles().get(0).path(), table.partitionStatisticsFiles().get(0).path())
        .allMatch(file -> table.io().newInputFile(file).exists());
  }

  @Test
  void edgeValuesLieOnBothSides() {
    assertThat(EdgeValues.around(YearMonth.of(2026, 2)))
        .extracting(time -> time.getMonthValue())
        .containsExactly(1, 2, 2, 3);
    assertThat(EdgeValues.namesLike("day-1", new Random(1)))
        .doesNotContain("day-1")
        .anyMatch(name -> name.startsWith("day-1"))
        .anyMatch(name -> name.endsWith("day-1"))
        .anyMatch("day-1"::startsWith);
  }
}
