package workbook.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.IcebergBuild;
import workbook.base.Console;
import workbook.base.Install;
import workbook.base.WorkbookException;
import workbook.engine.Equipment;
import workbook.kit.Scratch;
import workbook.probe.Inspection;
import workbook.probe.Reading;
import workbook.probe.Target;

/** Measures the user's catalog in a namespace that is gone again when this returns. */
public record ProbeRun(CatalogFile file, Install install, Equipment equipment, Console console) {
  /** There is no report after a signal. */
  public Optional<ProbeReport> measure(int tries) {
    List<Reading> readings = new ArrayList<>();
    InspectorProcess inspector = new InspectorProcess(equipment);
    CatalogVisit visit =
        new CatalogVisit(Purpose.PROBE, file, install, equipment, inspector::stop, console);
    boolean complete;
    try (visit) {
      visit.begin();
      Target target = new Target(Scratch.CATALOG_NAME, file.properties());
      complete =
          inspector.run(
              new Inspection(target, visit.namespaceFor(inspector.pid()), tries),
              reading -> {
                readings.add(fitToPrint(reading, visit));
                if (!visit.wasInterrupted()) {
                  console.progress("Done: " + reading.name());
                }
              });
    }
    if (visit.wasInterrupted()) {
      return Optional.empty();
    } else if (!complete) {
      throw WorkbookException.environment(
          "The JVM that runs the probes ended before it was done. Try again, and check the jars on --class-path.");
    }
    return Optional.of(
        new ProbeReport(file.type(), IcebergBuild.version(), visit.leftNothing(), readings));
  }

  private static Reading fitToPrint(Reading reading, CatalogVisit visit) {
    return reading.outcome() == Reading.Outcome.NOT_MEASURED
        ? new Reading(
            reading.name(), reading.outcome(), reading.figures(), visit.oneLine(reading.text()))
        : reading;
  }
}
