package workbook.probe;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.catalog.Namespace;

/**
 * All that is measured of a user's catalog: the survey, and what depends on timing. Whoever orders
 * it makes the namespace and removes it.
 */
public record Inspection(Target target, String namespace, int tries) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** A race that is left to chance needs more tries than a forced one, and so does a median. */
  private static final int TIMED_PER_TRY = 5;

  /** A measurement that breaks down is reported as that, and the others go on. */
  void run(Client client, Rival rival, Consumer<Reading> readings) {
    Bench bench = new Bench(client, rival, Namespace.of(namespace));
    Survey survey = new Survey(rival, tries, PATIENCE);
    for (Probe probe : survey.probes()) {
      readings.accept(
          take(probe.fault(), () -> Reading.of(probe.fault(), survey.count(probe, bench))));
    }
    readings.accept(
        take(Contention.NAME, () -> new Contention(bench).measure(TIMED_PER_TRY * tries)));
    readings.accept(take(Latency.NAME, () -> new Latency(bench).measure(TIMED_PER_TRY * tries)));
  }

  private Reading take(String name, Supplier<Reading> measurement) {
    try {
      return measurement.get();
    } catch (RuntimeException | LinkageError e) {
      return Reading.failed(name, target.describe(e));
    }
  }
}
