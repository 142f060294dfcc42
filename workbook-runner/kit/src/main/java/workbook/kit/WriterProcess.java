package workbook.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import workbook.record.Json;

/**
 * A job in a JVM of its own, on this run's catalog, which stands still at each {@link #pause} so
 * that it can be killed at an exact point. It ends at once when the process that started it does.
 *
 * @since 1.0
 */
public final class WriterProcess {
  private final Process process;
  private final BufferedReader reports;
  private final Path log;

  private WriterProcess(Process process, Path log) {
    this.process = process;
    this.reports = process.inputReader(UTF_8);
    this.log = log;
  }

  /**
   * Starts a JVM, and returns without waiting for it. The job begins with the first {@link #next}.
   *
   * @param code the body of a {@code main} method, which sees {@code args}, {@code pause}, and the
   *     packages {@code org.apache.iceberg}, its {@code catalog}, and the kit
   */
  public static WriterProcess start(String code, String... args) throws IOException {
    Path writers = Files.createDirectories(Scratch.folder().resolve(".writers"));
    // A killed JVM leaves its unpacked native libraries behind, so they go in the run's folder.
    Path home = Files.createTempDirectory(writers, "jvm-");
    Path log = home.resolve("log");
    ProcessBuilder builder = WriterCommand.compile(code, writers).in(home, args);
    return new WriterProcess(builder.redirectError(log.toFile()).start(), log);
  }

  /** For the job to call: says where it is, and waits until it is told to go on. */
  public static void pause(String where) {
    WriterMain.pause(where);
  }

  /** Lets the job run to its next pause, and returns what it says there. Fails if it ends first. */
  public String next() throws IOException {
    String report;
    try {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
      report = reports.readLine();
    } catch (IOException e) {
      throw ended(e);
    }
    if (report == null) {
      throw ended(null);
    }
    return Json.read(report, String.class);
  }

  private IllegalStateException ended(@Nullable IOException cause) throws IOException {
    String printed = new String(Files.readAllBytes(log), UTF_8).strip();
    return new IllegalStateException(
        "The writer ended before its next pause"
            + (printed.isEmpty() ? "." : ". It printed: " + printed),
        cause);
  }

  /** The operating system's process, to kill and to wait for. */
  public Process process() {
    return process;
  }
}
