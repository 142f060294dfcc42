package workbook.catalog.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.process.ChildJvm;
import workbook.record.Json;
import workbook.rest.RestCatalogAddress;
import workbook.run.workers.JvmOptions;

/**
 * The runner's end of a {@link ScratchNamespaceMain}. A report is missing if the process ended
 * without it.
 */
final class ScratchNamespaceProcess {
  private static final Duration TIDYING_LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final CompletableFuture<Optional<NamespaceReport>> setUp = new CompletableFuture<>();
  private final CompletableFuture<Optional<NamespaceReport>> tidied = new CompletableFuture<>();

  ScratchNamespaceProcess(Installation installation, JvmOptions jvmOptions, CatalogUse purpose) {
    String runner = installation.lib().resolve("runner") + File.separator + "*";
    ProcessBuilder builder =
        new ChildJvm(jvmOptions.joinedClassPath() + File.pathSeparator + runner, jvmOptions.flags())
            .running(ScratchNamespaceMain.class, purpose.name());
    try {
      process = builder.start();
    } catch (IOException e) {
      throw WorkbookException.environment("Cannot start a JVM: " + e.getMessage());
    }
    Thread reader = new Thread(this::readReports, "caretaker-reports");
    reader.setDaemon(true);
    reader.start();
  }

  private void readReports() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (CompletableFuture<Optional<NamespaceReport>> report : List.of(setUp, tidied)) {
        report.complete(
            Optional.of(
                Json.read(requireNonNullElse(lines.readLine(), ""), NamespaceReport.class)));
      }
    } catch (IOException e) {
      setUp.complete(Optional.empty());
      tidied.complete(Optional.empty());
    }
  }

  Optional<NamespaceReport> setUp(RestCatalogAddress given) {
    return tell(Json.write(given)) ? setUp.join() : Optional.empty();
  }

  /** Should the runner be killed, the tidying waits until this process has ended too. */
  void outlive(long pid) {
    tell(Long.toString(pid));
  }

  private boolean tell(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  Optional<NamespaceReport> cleanUp() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has ended already, and its reports say how.
    }
    Optional<NamespaceReport> report =
        tidied
            .completeOnTimeout(Optional.empty(), TIDYING_LIMIT.toSeconds(), TimeUnit.SECONDS)
            .join();
    process.destroyForcibly().onExit().join();
    return report;
  }
}
