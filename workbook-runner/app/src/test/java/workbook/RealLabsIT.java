package workbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workbook.base.TextFiles;
import workbook.run.workers.TimeLimit;
import workbook.testing.CommandResult;
import workbook.testing.Workbook;

/** The labs run on their real servers, and leave no process behind to hold a port. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class RealLabsIT {
  private final String mark = UUID.randomUUID().toString();

  @TempDir Path folder;

  private ProcessBuilder process(String... args) {
    return Workbook.real(folder).env("STARTED_BY_TEST", mark).process(args);
  }

  /** All that descends from this test's commands, whether or not its parent lives. */
  private List<ProcessHandle> started() {
    return ProcessHandle.allProcesses().filter(this::isMarked).toList();
  }

  private boolean isMarked(ProcessHandle process) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8)
          .contains(mark);
    } catch (IOException e) {
      return false;
    }
  }

  private static void await(String what, BooleanSupplier condition) throws InterruptedException {
    TimeLimit deadline = new TimeLimit(Duration.ofMinutes(5));
    while (!condition.getAsBoolean()) {
      assertThat(deadline.passed()).as("gave up waiting until " + what).isFalse();
      Thread.sleep(50);
    }
  }

  @Test
  void theWholeCourseBuildsWithItsLabs() throws InterruptedException {
    CommandResult.of(process("build", "--labs", "--out", "site")).exits(0).neverSays("not rerun");

    await("all has ended", () -> started().isEmpty());
    assertThat(
            Jsoup.parse(TextFiles.read(folder.resolve("site/which-catalog.html")))
                .select(".measured td:first-child")
                .eachText())
        .containsExactlyInAnyOrder(
            "SQLite", "REST", "Hadoop on a local disk", "PostgreSQL", "Hadoop on S3", "Hive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void anInterruptedLabTakesItsServerWithIt(String signal) throws Exception {
    ProcessBuilder lab = process("run", "postgres-catalog");
    // A build that was started in the background passes on an ignored SIGINT.
    lab.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process run =
        lab.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
    try {
      Predicate<ProcessHandle> isServer =
          process -> process.info().commandLine().orElse("").matches(".*/postgres .*-p .*");
      await("the server runs", () -> started().stream().anyMatch(isServer));

      CommandResult.of(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + run.pid()))
          .exits(0);

      await("all has ended", () -> started().isEmpty());
      assertThat(run.waitFor()).isNotZero();
    } finally {
      started().forEach(ProcessHandle::destroyForcibly);
    }
  }
}
