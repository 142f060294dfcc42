import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.TypeUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CancelByPositionCheck {
  private static final String METHOD = "cancelOrders";

  private final Map<Long, Long> amounts = new TreeMap<>();
  private final List<Long> cancelled = new ArrayList<>();
  private Table table;
  private Baseline baseline;

  @BeforeEach
  void loadThreeMonths(Catalog catalog, Random random) {
    table = catalog.loadTable(Shop.createOrders(catalog));
    for (String month : List.of("2026-01", "2026-02", "2026-03")) {
      List<Record> rows = new ArrayList<>(Shop.orders(month, 6 + random.nextInt(5)));
      rows.forEach(row -> amounts.put(id(row), (Long) row.getField("amount_cents")));
      int first = random.nextInt(3);
      cancelled.add(id(rows.get(first)));
      cancelled.add(id(rows.get(first + 1 + random.nextInt(3))));
      // Backwards, so that the order of ids is not the order of positions.
      Collections.reverse(rows);
      Rows.append(table, month, rows);
    }
    baseline = Baseline.of(catalog, Shop.ORDERS);
  }

  @Test
  @Points(2)
  void strikesOutJustThoseOrders(Answer answer) {
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "cuts-a-file",
            "There was no rival. newDelete() can only drop whole files, and these hold other orders too: use a row delta, validated from the snapshot that you read."));

    answer.call(METHOD, table, cancelled);

    assertCancelled(
        answer, "still-there", "The orders are in several files. Take _file and _pos from a scan.");
  }

  @Test
  @Points(2)
  void followsRowsIntoARewrittenFile(Answer answer) {
    answer.beforeCommits(1, n -> rivalRewrites());

    callAgainstRivals(answer);

    assertCancelled(
        answer,
        "file-moved",
        "A rival rewrote the data files, and your positions point into the old ones. Validate that they exist, and look for the rows again if they do not.");
  }

  @Test
  @Points(2)
  void followsARowThatARivalUpdates(Answer answer) {
    answer.beforeCommits(1, n -> rivalUpdates(cancelled.get(0)));

    callAgainstRivals(answer);

    assertCancelled(
        answer,
        "row-moved",
        "A rival updated one of the orders. Its old file is still there, but the live row is in a new one. Validate against the rival's delete files too.");
  }

  @Test
  void outlastsThreeRivals(Answer answer) {
    long other = amounts.keySet().stream().filter(id -> !cancelled.contains(id)).toList().get(0);
    answer.beforeCommits(
        3,
        n -> {
          if (n == 2) {
            rivalRewrites();
          } else {
            rivalUpdates(n == 1 ? other : cancelled.get(3));
          }
        });

    callAgainstRivals(answer);

    assertCancelled(
        answer, "stale-places", "Three rivals got in. Each attempt must find the rows anew.");
  }

  private void callAgainstRivals(Answer answer) {
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "gave-up",
            "You were right to be refused. Now refresh, find the rows again and write a new delete file. Three rivals can take four attempts."));
    answer.call(METHOD, table, cancelled);
  }

  private void rivalRewrites() {
    table.refresh();
    RewriteFiles rewrite =
        table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
    Rows.files(table).forEach(rewrite::deleteFile);
    rewrite.addFile(Rows.write(table, "merged", Rows.read(table))).commit();
  }

  private void rivalUpdates(long order) throws IOException {
    table.refresh();
    Schema place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
    Record row =
        Rows.read(
                IcebergGenerics.read(table)
                    .project(TypeUtil.join(table.schema(), place))
                    .where(Expressions.equal("order_id", order))
                    .build())
            .get(0);
    PositionDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(
                OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(),
                table.spec(),
                null);
    try (writer) {
      writer.write(
          PositionDelete.<Record>create()
              .set((String) row.getField("_file"), (Long) row.getField("_pos")));
    }
    row.setField("amount_cents", amounts.merge(order, 10L, Long::sum));
    table
        .newRowDelta()
        .addDeletes(writer.toDeleteFile())
        .addRows(Rows.write(table, "update", List.of(row)))
        .commit();
  }

  private void assertCancelled(Answer answer, String missed, String advice) {
    Table after = baseline.assertHistoryKept();
    List<Record> rows = Rows.read(after);
    assertThat(rows.stream().map(row -> id(row)).filter(cancelled::contains).toList())
        .as(diagnosis(missed, advice))
        .isEmpty();
    cancelled.forEach(amounts::remove);
    assertThat(
            rows.stream()
                .map(row -> Map.entry(id(row), (Long) row.getField("amount_cents")))
                .toList())
        .as(diagnosis("harmed-others", "Other orders changed. A position counts within one file."))
        .containsExactlyElementsOf(amounts.entrySet());
    assertThat(answer.commits())
        .as(diagnosis("several-commits", "Put all the deletes in one row delta."))
        .isEqualTo(1);
    SnapshotChanges changes = SnapshotChanges.builderFor(after).build();
    assertThat(
            changes.addedDataFiles().iterator().hasNext()
                || changes.removedDataFiles().iterator().hasNext())
        .as(diagnosis("rewrote-data", "That was copy-on-write. Leave the data files as they are."))
        .isFalse();
    for (DeleteFile file : changes.addedDeleteFiles()) {
      assertThat(file.content())
          .as(diagnosis("equality-deletes", "One of the table's readers cannot apply those."))
          .isEqualTo(FileContent.POSITION_DELETES);
      assertSorted(file);
    }
  }

  private void assertSorted(DeleteFile file) {
    List<Record> entries = new ArrayList<>();
    try (CloseableIterable<Record> read =
        FormatModelRegistry.<Record, Object>readBuilder(
                file.format(), Record.class, table.io().newInputFile(file))
            .project(DeleteSchemaUtil.pathPosSchema())
            .build()) {
      read.forEach(entries::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Record> sorted = new ArrayList<>(entries);
    sorted.sort(
        Comparator.comparing((Record entry) -> (String) entry.getField("file_path"))
            .thenComparing(entry -> (Long) entry.getField("pos")));
    assertThat(entries.equals(sorted))
        .as(
            diagnosis(
                "unsorted",
                "The entries of your delete file are not sorted by file and then by position. Java's reader copes, but others may rely on the order."))
        .isTrue();
  }

  private static Long id(Record row) {
    return (Long) row.getField("order_id");
  }
}
