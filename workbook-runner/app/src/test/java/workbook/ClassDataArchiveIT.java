package workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workbook.base.Installation;
import workbook.process.ChildJvm;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** A JVM passes over a useless archive in silence, so only a test would notice. */
class ClassDataArchiveIT {
  @TempDir Path folder;

  @Test
  void theRunnerStartsFromItsArchive() {
    ProcessBuilder list = Workbook.in(folder).lesson("1-brew", "").process("list");
    list.command().add(list.command().indexOf("-cp"), "-Xlog:class+load");

    CommandResult.of(list).exits(0).prints("workbook.course.Course source: shared objects file");
  }

  @Test
  void theWorkersArchiveFitsItsJarsAndHasTheCompilerAndIceberg() {
    // Its first use makes the archives.
    Workbook.in(folder);
    List<String> java = new ArrayList<>(List.of(Installation.jdkTool("java").toString()));
    java.addAll(ChildJvm.archiveFlags());
    java.addAll(List.of("-cp", Installation.classPath(Installation.locate(Map.of()).workerJars())));
    java.add("-XX:+PrintSharedArchiveAndExit");

    assertThat(CommandResult.of(new ProcessBuilder(java)).out())
        .contains(
            "archive is valid",
            "com.sun.tools.javac.comp.Attr ",
            "org.apache.iceberg.jdbc.JdbcCatalog ",
            "org.apache.parquet.hadoop.ParquetFileReader ");
  }
}
