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
  private static final Duration CLEANUP_LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final CompletableFuture<Optional<NamespaceReport>> setUp = new CompletableFuture<>();
  private final CompletableFuture<Optional<NamespaceReport>> cleanedUp = new CompletableFuture<>();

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
    Thread reader = new Thread(this::readReports, "namespace-reports");
    reader.setDaemon(true);
    reader.start();
  }

  private void readReports() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (CompletableFuture<Optional<NamespaceReport>> report : List.of(setUp, cleanedUp)) {
        report.complete(
            Optional.of(
                Json.read(requireNonNullElse(lines.readLine(), ""), NamespaceReport.class)));
      }
    } catch (IOException e) {
      setUp.complete(Optional.empty());
      cleanedUp.complete(Optional.empty());
    }
  }

  Optional<NamespaceReport> setUp(RestCatalogAddress given) {
    return send(Json.write(given)) ? setUp.join() : Optional.empty();
  }

  /** Should the runner be killed, the cleanup waits until this process has ended too. */
  void delayCleanupUntilExit(long pid) {
    send(Long.toString(pid));
  }

  private boolean send(String line) {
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
        cleanedUp
            .completeOnTimeout(Optional.empty(), CLEANUP_LIMIT.toSeconds(), TimeUnit.SECONDS)
            .join();
    process.destroyForcibly().onExit().join();
    return report;
  }
}
