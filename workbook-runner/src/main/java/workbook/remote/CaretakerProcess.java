package workbook.remote;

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
import workbook.base.Install;
import workbook.base.WorkbookException;
import workbook.engine.Equipment;
import workbook.observe.ChildJvm;
import workbook.observe.Json;
import workbook.rest.GivenCatalog;

/** The runner's end of a {@link Caretaker}. A report is missing if the process ended without it. */
final class CaretakerProcess {
  private static final Duration TIDYING_LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final CompletableFuture<Optional<Report>> setUp = new CompletableFuture<>();
  private final CompletableFuture<Optional<Report>> tidied = new CompletableFuture<>();

  CaretakerProcess(Install install, Equipment equipment, Purpose purpose) {
    String runner = install.lib().resolve("runner") + File.separator + "*";
    ProcessBuilder builder =
        new ChildJvm(equipment.joinedClassPath() + File.pathSeparator + runner, equipment.flags())
            .running(Caretaker.class, purpose.name());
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
      for (CompletableFuture<Optional<Report>> report : List.of(setUp, tidied)) {
        report.complete(
            Optional.of(Json.read(requireNonNullElse(lines.readLine(), ""), Report.class)));
      }
    } catch (IOException e) {
      setUp.complete(Optional.empty());
      tidied.complete(Optional.empty());
    }
  }

  Optional<Report> setUp(GivenCatalog given) {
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

  Optional<Report> tidyUp() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has ended already, and its reports say how.
    }
    Optional<Report> report =
        tidied
            .completeOnTimeout(Optional.empty(), TIDYING_LIMIT.toSeconds(), TimeUnit.SECONDS)
            .join();
    process.destroyForcibly().onExit().join();
    return report;
  }
}
