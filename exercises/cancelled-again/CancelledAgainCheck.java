import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFileFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class CancelledAgainCheck {
  private static final String METHOD = "cancelAgain";

  private final List<Long> placed = new ArrayList<>();
  private final Set<Long> cancelled = new HashSet<>();
  private Catalog catalog;
  private Random random;
  private Table table;

  /** A data file, with its orders by position and its positions in the order of cancelling. */
  private record Month(String file, List<Long> orders, List<Long> turns) {}

  @BeforeEach
  void createTheTable(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
  }

  @Test
  @Points(3)
  void cancelsWhatReplacedVectorsForgot(Answer answer) throws IOException {
    upgrade();
    Month january = append("2026-01");
    Month february = append("2026-02");
    cancelByVector(january, 0);
    cancelByVector(february, 0);
    cancelByVector(january, 1);
    append("2026-03");
    cancelByVector(january, 2);
    cancelByVector(february, 1);
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "no-starting-snapshot",
            "There was no rival. Without validateFromSnapshot, the vectors in the table's history count as a rival's."));

    repair(
        answer,
        "A new vector replaces the old one, so it must hold today's deletes as well as the forgotten ones of every earlier snapshot.");
  }

  @Test
  @Points(2)
  void cancelsWhatWasDeletedBeforeTheUpgrade(Answer answer) throws IOException {
    Month january = append("2026-01");
    Month february = append("2026-02");
    cancelByDeleteFile(january);
    cancelByDeleteFile(february);
    upgrade();
    cancelByVector(january, 1);

    repair(
        answer,
        "An order was cancelled before the upgrade. Readers ignore a position delete file once its data file has a vector.");
  }

  @Test
  @Points(2)
  void keepsARivalsCancellation(Answer answer) throws IOException {
    upgrade();
    Month january = append("2026-01");
    cancelByVector(january, 0);
    cancelByVector(january, 1);
    answer.beforeCommits(1, n -> cancelByVector(january, 1, 2));
    answer.ifItThrows(
        ValidationException.class,
        diagnosis(
            "gave-up",
            "A rival wrote a vector for the same file. Refresh, and build yours again on top of it."));

    repair(answer, "A rival cancelled an order meanwhile. Load the deletes anew for each attempt.");
  }

  @Test
  void leavesAHealthyTableAlone(Answer answer) throws IOException {
    upgrade();
    Month january = append("2026-01");
    cancelByVector(january, 0);
    cancelByVector(january, 0, 1);
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, table);

    baseline.assertUnchanged();
  }

  private void repair(Answer answer, String advice) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    answer.call(METHOD, table);

    Table after = baseline.assertHistoryKept();
    assertThat(canBeRead(after))
        .as(
            diagnosis(
                "two-vectors",
                "A data file now has two vectors, and no scan can be planned. Remove the old one in the commit that adds the new."))
        .isTrue();
    List<Long> live =
        Rows.read(after).stream().map(row -> (Long) row.getField("order_id")).toList();
    assertThat(live.stream().filter(cancelled::contains).toList())
        .as(diagnosis("still-back", advice))
        .isEmpty();
    assertThat(live)
        .as(
            diagnosis(
                "lost-orders",
                "Every order that was never cancelled must stay, the later ones too."))
        .isEqualTo(placed.stream().filter(order -> !cancelled.contains(order)).toList());
    assertThat(answer.commits())
        .as(diagnosis("several-commits", "One row delta can take the vectors of all the files."))
        .isEqualTo(1);
    assertThat(after.currentSnapshot().summary())
        .as(
            diagnosis(
                "rewrote-data", "Leave the data files as they are, and exchange only deletes."))
        .doesNotContainKeys("added-data-files", "deleted-data-files");
  }

  private static boolean canBeRead(Table table) {
    try {
      Rows.files(table);
      return true;
    } catch (ValidationException e) {
      return false;
    }
  }

  private void upgrade() {
    table.updateProperties().set("format-version", "3").commit();
  }

  private Month append(String month) {
    List<Record> rows = new ArrayList<>(Shop.orders(month, 5 + random.nextInt(5)));
    rows.forEach(row -> placed.add((Long) row.getField("order_id")));
    Collections.shuffle(rows, random);
    DataFile file = Rows.write(table, month, rows);
    table.newAppend().appendFile(file).commit();
    List<Long> turns = new ArrayList<>();
    for (long position = 0; position < rows.size(); position++) {
      turns.add(position);
    }
    Collections.shuffle(turns, random);
    return new Month(
        file.location(), rows.stream().map(row -> (Long) row.getField("order_id")).toList(), turns);
  }

  private Long take(Month month, int turn) {
    Long position = month.turns().get(turn);
    cancelled.add(month.orders().get(position.intValue()));
    return position;
  }

  private void cancelByDeleteFile(Month month) throws IOException {
    PositionDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(
                OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(),
                table.spec(),
                null);
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(month.file(), take(month, 0)));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  private void cancelByVector(Month month, int... turns) throws IOException {
    List<Long> positions = new ArrayList<>();
    for (int turn : turns) {
      positions.add(take(month, turn));
    }
    replaceVector(month.file(), positions);
  }

  /** Gives the data file a vector with just these positions, in place of the one that it has. */
  private void replaceVector(String file, List<Long> positions) throws IOException {
    table.refresh();
    DVFileWriter writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            unused -> null);
    try (writer) {
      positions.forEach(position -> writer.delete(file, position, table.spec(), null));
    }
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    writer.result().deleteFiles().forEach(delta::addDeletes);
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        task.deletes().stream()
            .filter(
                old -> old.format() == FileFormat.PUFFIN && file.equals(old.referencedDataFile()))
            .forEach(delta::removeDeletes);
      }
    }
    delta.commit();
  }
}
