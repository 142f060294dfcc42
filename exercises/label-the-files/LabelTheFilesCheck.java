import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class LabelTheFilesCheck {
  private final List<Record> batch = new ArrayList<>();
  private Table table;

  @BeforeEach
  void mixTwoMonths(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog));
    batch.addAll(Shop.orders("2026-0" + (2 + random.nextInt(4)), 4 + random.nextInt(3)));
    batch.addAll(Shop.orders("2026-0" + (6 + random.nextInt(4)), 4 + random.nextInt(3)));
    Collections.shuffle(batch, random);
  }

  @Test
  @Points(2)
  void splitsByKiosk(Answer answer, Catalog catalog) {
    table.updateSpec().addField("store_id").commit();

    assertLoaded(answer, catalog);
  }

  @Test
  @Points(2)
  void splitsByMonth(Answer answer, Catalog catalog) {
    table.updateSpec().addField(Expressions.month("ordered_at")).commit();

    assertLoaded(answer, catalog);
  }

  @Test
  void followsASpecThatHasChanged(Answer answer, Catalog catalog) {
    table.updateSpec().addField("store_id").commit();
    Rows.append(table, "january", Shop.orders("2026-01", 2));
    table
        .updateSpec()
        .removeField("store_id")
        .addField(Expressions.year("ordered_at"))
        .addField(Expressions.bucket("order_id", 3))
        .commit();

    assertLoaded(answer, catalog);
  }

  @Test
  void keepsARivalsOrdersInTheSamePartition(Answer answer, Catalog catalog) {
    table.updateSpec().addField(Expressions.year("ordered_at")).commit();
    List<Record> rivals = Shop.orders("2026-12", 2);
    answer.beforeCommits(1, n -> Rows.append(table, "rival", rivals));

    answer.call("load", table, batch);

    batch.addAll(rivals);
    assertThat(Rows.read(catalog.loadTable(Shop.ORDERS)))
        .as(diagnosis("lost-rival", "Another loader came first, and both batches must be there."))
        .containsExactlyInAnyOrderElementsOf(batch);
  }

  private void assertLoaded(Answer answer, Catalog catalog) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);
    PartitionSpec spec = table.spec();
    List<String> old = Rows.files(table).stream().map(DataFile::location).toList();
    answer.ifItThrows(
        IllegalStateException.class,
        diagnosis(
            "no-wrapper",
            "A transform computes with microseconds, and a Record holds a LocalDateTime. Give the key the row in Iceberg's inner form."));

    answer.call("load", table, batch);

    Table after = baseline.assertHistoryKept();
    assertThat(after.spec())
        .as(diagnosis("changed-spec", "Follow the table's spec, and do not change it."))
        .isEqualTo(spec);
    assertThat(answer.commits())
        .as(diagnosis("not-one-commit", "The whole batch must arrive in one commit."))
        .isEqualTo(1);
    List<DataFile> files = Rows.files(after);
    assertThat(files.stream().map(DataFile::location).toList())
        .as(diagnosis("rewrote-files", "The files that were there must stay, with their spec."))
        .containsAll(old);

    List<Record> written = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (DataFile file : files) {
      if (!old.contains(file.location())) {
        String label = after.specs().get(file.specId()).partitionToPath(file.partition());
        List<Record> rows = rowsIn(file);
        assertThat(label)
            .as(
                diagnosis(
                    "empty-key",
                    "A file's partition is null, and no row's is. A new PartitionKey is empty until you call partition(…) on it."))
            .doesNotContain("=null");
        assertThat(rows.stream().map(row -> partitionOf(spec, row)).distinct().toList())
            .as(
                diagnosis(
                    "wrong-label",
                    "The file that is labelled "
                        + label
                        + " holds rows of another partition. Is its key an object that later rows have overwritten?"))
            .containsExactly(label);
        written.addAll(rows);
        labels.add(label);
      }
    }
    assertThat(written)
        .as(diagnosis("wrong-rows", "The new files must hold each row of the batch once."))
        .containsExactlyInAnyOrderElementsOf(batch);
    assertThat(labels)
        .as(
            diagnosis(
                "too-many-files",
                "A partition got more than one file. Gather its rows first, wherever they stand in the batch."))
        .doesNotHaveDuplicates();
  }

  // A scan would copy an identity label into the rows, and so hide a false one.
  private List<Record> rowsIn(DataFile file) {
    return Rows.read(
        FormatModelRegistry.<Record, Object>readBuilder(
                file.format(), Record.class, table.io().newInputFile(file))
            .project(table.schema())
            .build());
  }

  private String partitionOf(PartitionSpec spec, Record row) {
    PartitionKey key = new PartitionKey(spec, table.schema());
    key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
    return key.toPath();
  }
}
