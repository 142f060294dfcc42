package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowTest {
  @TempDir Path folder;

  @Test
  void rowsHaveTheSameColumnsWhetherOrNotTheirFileHasDeletes() throws IOException {
    PrintStream out = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setProperty("workbook.scratch", folder.toString());
    System.setOut(new PrintStream(printed, true, UTF_8));
    try (HookedCatalog catalog = Scratch.catalog()) {
      Table orders = catalog.loadTable(Shop.createOrders(catalog, "2026-01"));
      deleteFirstRow(orders);
      Show.rows(orders);
      Rows.append(orders, "2026-02", Shop.orders("2026-02"));
      Show.rows(IcebergGenerics.read(orders).build());
    } finally {
      System.setOut(out);
      System.clearProperty("workbook.scratch");
    }

    assertThat(printed.toString(UTF_8)).contains("102", "204").doesNotContain("101", "_pos");
  }

  private static void deleteFirstRow(Table table) throws IOException {
    var file = table.io().newOutputFile(table.locationProvider().newDataLocation("gone.parquet"));
    var writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(
                EncryptedFiles.plainAsEncryptedOutput(file), table.spec(), null);
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(Rows.files(table).get(0).location(), 0));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }
}
