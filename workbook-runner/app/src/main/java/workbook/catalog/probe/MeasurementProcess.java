package workbook.catalog.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import workbook.base.WorkbookException;
import workbook.probe.CatalogMeasurement;
import workbook.probe.MeasurementMain;
import workbook.probe.ProbeResult;
import workbook.process.ChildJvm;
import workbook.record.Json;
import workbook.run.workers.JvmOptions;

/**
 * The runner's end of a {@link MeasurementMain}, which touches nothing until it gets its request.
 */
final class MeasurementProcess {
  private final Process process;

  MeasurementProcess(JvmOptions jvmOptions) {
    try {
      process =
          new ChildJvm(jvmOptions.joinedClassPath(), jvmOptions.flags())
              .running(MeasurementMain.class)
              .start();
    } catch (IOException e) {
      throw WorkbookException.environment("Cannot start a JVM: " + e.getMessage());
    }
  }

  long pid() {
    return process.pid();
  }

  /** Passes on each result as it comes, and tells whether that was all of them. */
  boolean run(CatalogMeasurement measurement, Consumer<ProbeResult> results) {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      process.getOutputStream().write((Json.write(measurement) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        results.accept(Json.read(line, ProbeResult.class));
      }
      return process.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns when neither it nor its rival can write any more. */
  void stop() {
    List<ProcessHandle> rivals = process.descendants().toList();
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has ended already.
    }
    process.onExit().completeOnTimeout(process, 15, TimeUnit.SECONDS).join();
    rivals.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
