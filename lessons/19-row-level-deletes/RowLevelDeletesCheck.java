import static org.assertj.core.api.Assertions.assertThat;
import static workbook.check.Tables.valuesOf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Test;
import workbook.check.Lesson;
import workbook.check.Lesson.Commit;
import workbook.kit.Rows;
import workbook.kit.Shop;
import workbook.kit.Show;

class RowLevelDeletesCheck {
  @Test
  void aFilterCannotCutAFileSoTheOtherRowsAreWrittenAgain(Lesson lesson) {
    Table table = lesson.tableAfter("copy-on-write", Shop.ORDERS);
    assertThat(lesson.outcomes("copy-on-write")).containsExactly("ValidationException");
    assertThat(valuesOf(table, "order_id")).hasSize(7).doesNotContain(101L);
    assertThat(table.currentSnapshot().summary())
        .containsEntry("added-records", "3")
        .containsEntry("total-delete-files", "0");
  }

  @Test
  void aPositionDeleteHidesARowAndTouchesNoDataFile(Lesson lesson) {
    Table table = lesson.tableAfter("position", Shop.ORDERS);
    assertThat(valuesOf(table, "order_id")).containsExactly(102L, 103L, 104L, 201L, 203L, 204L);
    assertThat(locations(table))
        .isEqualTo(locations(lesson.tableAfter("copy-on-write", Shop.ORDERS)));
    assertThat(table.currentSnapshot().summary()).containsEntry("total-records", "7");
    assertThat(addedDeletes(table))
        .extracting(DeleteFile::content)
        .containsExactly(FileContent.POSITION_DELETES);
  }

  @Test
  void anEqualityDeleteHidesARowByItsKey(Lesson lesson) {
    Table table = lesson.tableAfter("equality", Shop.ORDERS);
    assertThat(valuesOf(table, "order_id")).containsExactly(102L, 103L, 104L, 201L, 204L);
    assertThat(addedDeletes(table))
        .flatExtracting(DeleteFile::equalityFieldIds)
        .containsExactly(table.schema().findField("order_id").fieldId());
  }

  @Test
  void deletesSpareYoungerFilesAndThoseOutOfBounds(Lesson lesson) throws IOException {
    Table table = lesson.tableAfter("sequence-numbers", Shop.ORDERS);
    assertThat(amounts(table, 203)).containsExactly(420L);
    assertThat(deletesOf(table, "2026-02.parquet")).hasSize(2);
    assertThat(deletesOf(table, "203-again.parquet")).isEmpty();
    assertThat(deletesOf(table, "2026-01-reprint.parquet")).isEmpty();
  }

  @Test
  void anUpsertReplacesTheRowInOneSnapshot(Lesson lesson) {
    Table table = lesson.tableAfter("upsert", Shop.ORDERS);
    assertThat(amounts(table, 204)).containsExactly(450L);
    assertThat(table.currentSnapshot().parentId())
        .isEqualTo(
            lesson.tableAfter("sequence-numbers", Shop.ORDERS).currentSnapshot().snapshotId());
  }

  @Test
  void anIdentifierFieldLetsTwoVersionsIn(Lesson lesson) {
    Table table = lesson.tableAfter("same-batch", Shop.ORDERS);
    assertThat(table.schema().identifierFieldNames()).containsExactly("order_id");
    assertThat(lesson.output("same-batch")).contains("both versions written: [300, 900]");
    assertThat(amounts(table, 204)).containsExactly(900L);
  }

  @Test
  void onlyTheDeleteWithTheOldSpecReachesTheOldFile(Lesson lesson) throws IOException {
    Table table = lesson.tableAfter("spec-change", Shop.ORDERS);
    assertThat(lesson.commits("spec-change")).hasSize(3).allMatch(Commit::accepted);
    assertThat(deletesOf(table, "2026-01-reprint.parquet"))
        .containsExactly("cancel-102-anywhere.parquet");
    assertThat(amounts(table, 102)).isEmpty();
  }

  @Test
  void aPositionInARewrittenFileMissesUnlessItIsValidated(Lesson lesson, Catalog catalog) {
    assertThat(lesson.outcomes("moved-file"))
        .containsExactly("succeeded", "ValidationException", "succeeded");
    assertThat(amounts(load(catalog, "unchecked"), 202)).hasSize(1);
    assertThat(valuesOf(load(catalog, "checked"), "order_id")).containsExactly(201L, 203L, 204L);
  }

  @Test
  void twoUpdatesDoubleARowUnlessDeletesAreValidated(Lesson lesson, Catalog catalog) {
    assertThat(lesson.outcomes("two-updates")).containsExactly("succeeded", "ValidationException");
    assertThat(amounts(load(catalog, "doubled"), 204)).containsExactly(500L, 700L);
    assertThat(amounts(load(catalog, "refused"), 204)).containsExactly(500L);
  }

  private static Table load(Catalog catalog, String name) {
    return catalog.loadTable(TableIdentifier.of("shop", name));
  }

  private static List<Object> amounts(Table table, long order) {
    return Rows.read(table).stream()
        .filter(row -> row.getField("order_id").equals(order))
        .map(row -> row.getField("amount_cents"))
        .toList();
  }

  private static List<String> locations(Table table) {
    return Rows.files(table).stream().map(DataFile::location).toList();
  }

  private static Iterable<DeleteFile> addedDeletes(Table table) {
    return SnapshotChanges.builderFor(table).build().addedDeleteFiles();
  }

  private static List<String> deletesOf(Table table, String dataFile) throws IOException {
    List<FileScanTask> all = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      tasks.forEach(all::add);
    }
    return all.stream()
        .filter(task -> Show.name(task.file().location()).equals(dataFile))
        .findFirst()
        .orElseThrow()
        .deletes()
        .stream()
        .map(file -> Show.name(file.location()))
        .toList();
  }
}
