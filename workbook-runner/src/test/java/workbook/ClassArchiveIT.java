package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.observe.ChildJvm;
import workbook.testing.Result;
import workbook.testing.Workbook;

/** A JVM passes over a useless archive in silence, so only a test would notice. */
class ClassArchiveIT {
  @TempDir Path folder;

  @Test
  void theCompilerAndIcebergComeFromTheArchive() {
    ProcessBuilder run =
        Workbook.in(folder)
            .lesson("1-brew", "workbook.kit.Shop.createStores(workbook.kit.Scratch.catalog());")
            .checker(
                "1-brew",
                "@Test void reads(Catalog catalog) {"
                    + " assertThat(Rows.read(catalog.loadTable(Shop.STORES))).isNotEmpty(); }")
            .process("verify", "--update");
    run.command().add(1, "-Xlog:class+load");

    String log = Result.of(run).exits(0).out();

    assertThat(ChildJvm.archiveFlags()).isNotEmpty();
    for (String name :
        new String[] {
          "com.sun.tools.javac.comp.Attr",
          "org.apache.iceberg.jdbc.JdbcCatalog",
          "org.apache.parquet.hadoop.ParquetFileReader"
        }) {
      assertThat(log.lines().filter(line -> line.contains(" " + name + " ")))
          .singleElement()
          .asString()
          .contains("shared objects file");
    }
  }
}
