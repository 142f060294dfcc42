package workbook.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import workbook.base.WorkbookException;
import workbook.engine.Equipment;
import workbook.observe.ChildJvm;
import workbook.observe.Json;
import workbook.probe.Inspection;
import workbook.probe.InspectorMain;
import workbook.probe.Reading;

/** The runner's end of an {@link InspectorMain}, which touches nothing until it gets its order. */
final class InspectorProcess {
  private final Process process;

  InspectorProcess(Equipment equipment) {
    try {
      process =
          new ChildJvm(equipment.joinedClassPath(), equipment.flags())
              .running(InspectorMain.class)
              .start();
    } catch (IOException e) {
      throw WorkbookException.environment("Cannot start a JVM: " + e.getMessage());
    }
  }

  long pid() {
    return process.pid();
  }

  /** Passes on each reading as it comes, and tells whether that was all of them. */
  boolean run(Inspection inspection, Consumer<Reading> readings) {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      process.getOutputStream().write((Json.write(inspection) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        readings.accept(Json.read(line, Reading.class));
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
