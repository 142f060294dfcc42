import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Diagnosis.diagnosis;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.exceptions.NotFoundException;
import org.assertj.core.description.Description;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workbook.check.Answer;
import workbook.check.Baseline;
import workbook.check.Points;
import workbook.kit.Rows;
import workbook.kit.Shop;

class MendTheTakingsCheck {
  private static final Description MISSED_DELETE =
      diagnosis(
          "missed-delete",
          "Rows were deleted since the checkpoint. That operation is called delete, and an append scan skips it too.");

  private Catalog catalog;
  private Random random;
  private Table table;
  private long checkpoint;
  private long centsThen;

  @BeforeEach
  void countTwoMonths(Catalog catalog, Random random) {
    this.catalog = catalog;
    this.random = random;
    table = catalog.loadTable(Shop.createOrders(catalog));
    load("2026-01");
    checkpoint = load("2026-02");
    centsThen = total();
  }

  @Test
  @Points(2)
  void readsOnlyTheAppendsUntilAnOverwrite(Answer answer) throws IOException {
    List<DataFile> others = new ArrayList<>(Rows.files(table));
    load("2026-03");
    List<Record> rows = Rows.read(table);
    DataFile merged = Rows.write(table, "merged", rows);
    RewriteFiles rewrite = table.newRewrite();
    Rows.files(table).forEach(rewrite::deleteFile);
    rewrite.addFile(merged).commit();
    others.add(merged);
    load("2026-04");
    assertIncremental(
        answer, others, "There were two appends and a rewrite, which changes no row.");

    DataFile refunded = Rows.write(table, "refunded", rows.subList(1, rows.size()));
    table.newOverwrite().deleteFile(merged).addFile(refunded).commit();
    load("2026-05");
    assertTakings(
        answer,
        total(),
        diagnosis(
            "missed-overwrite",
            "An overwrite between two appends refunded an order. An append scan skips it in silence."));
  }

  @Test
  void noticesThatAFileWasDeleted(Answer answer) {
    table.newDelete().deleteFile(Rows.files(table).get(0)).commit();
    load("2026-03");

    assertTakings(answer, total(), MISSED_DELETE);
  }

  @Test
  void noticesADeleteFile(Answer answer) throws IOException {
    deleteByEquality(201);
    load("2026-03");
    answer.ifItThrows(
        UnsupportedOperationException.class,
        diagnosis("delete-files", "A changelog scan refuses snapshots that hold delete files."));

    assertTakings(answer, total(), MISSED_DELETE);
  }

  @Test
  @Points(2)
  void tellsAQuietNightFromARollback(Answer answer) throws IOException {
    assertIncremental(answer, Rows.files(table), "Nothing has happened since the checkpoint.");

    table.manageSnapshots().rollbackTo(table.snapshot(checkpoint).parentId()).commit();
    assertStartsAgain(answer, "The checkpoint was rolled back.");
    load("2026-03");
    assertStartsAgain(answer, "The checkpoint was rolled back, and March was loaded.");
  }

  @Test
  @Points(2)
  void tellsAnExpiredCheckpointFromAGap(Answer answer) throws IOException {
    deleteByEquality(101);
    checkpoint = table.currentSnapshot().snapshotId();
    centsThen = total();
    List<DataFile> old = Rows.files(table);
    load("2026-03");
    expire();
    assertIncremental(
        answer,
        old,
        "The checkpoint, which added a delete file, has expired. The one append after it is still there.");

    load("2026-04");
    expire();
    assertStartsAgain(answer, "A snapshot after the checkpoint has expired.");
  }

  private void assertStartsAgain(Answer answer, String what) {
    Description broken =
        diagnosis(
            "broken-line",
            what + " No line of parents leads back to the checkpoint, so count the whole table.");
    answer.ifItThrows(IllegalArgumentException.class, broken);
    assertTakings(answer, total(), broken);
  }

  private void assertIncremental(Answer answer, List<DataFile> offLimits, String what)
      throws IOException {
    long expected = total();
    Map<String, byte[]> taken = new HashMap<>();
    for (DataFile file : offLimits) {
      try (InputStream in = table.io().newInputFile(file).newStream()) {
        taken.put(file.location(), in.readAllBytes());
      }
      table.io().deleteFile(file.location());
    }
    answer.ifItThrows(
        NotFoundException.class,
        diagnosis("read-old-files", what + " You opened a data file that was not appended since."));
    answer.ifItThrows(
        UnsupportedOperationException.class,
        diagnosis("delete-files", what + " A changelog scan refuses it for the old delete file."));
    assertTakings(
        answer, expected, diagnosis("wrong-sum", what + " Add each appended order once."));
    for (Map.Entry<String, byte[]> file : taken.entrySet()) {
      try (OutputStream out = table.io().newOutputFile(file.getKey()).create()) {
        out.write(file.getValue());
      }
    }
  }

  private void assertTakings(Answer answer, long expected, Description otherwise) {
    Baseline baseline = Baseline.of(catalog, Shop.ORDERS);

    long cents = answer.call(Long.class, "takingsNow", table, checkpoint, centsThen);

    assertThat(cents).as(otherwise).isEqualTo(expected);
    baseline.assertUnchanged();
  }

  private void deleteByEquality(long orderId) throws IOException {
    Schema idOnly = table.schema().select("order_id");
    String location = table.locationProvider().newDataLocation("refund.parquet");
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {idOnly.findField("order_id").fieldId()})
            .equalityDeleteRowSchema(idOnly)
            .build()
            .newEqualityDeleteWriter(
                EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location)),
                table.spec(),
                null);
    try (writer) {
      writer.write(Rows.of(idOnly, orderId));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  private long load(String month) {
    return Rows.append(table, month, Shop.orders(month, 2 + random.nextInt(5)));
  }

  private void expire() {
    table.expireSnapshots().expireOlderThan(System.currentTimeMillis() + 60_000).commit();
  }

  private long total() {
    return Rows.sum(Rows.read(table), "amount_cents");
  }
}
