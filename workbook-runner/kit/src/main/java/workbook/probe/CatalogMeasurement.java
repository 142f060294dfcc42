package workbook.probe;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.catalog.Namespace;

/**
 * All that is measured of a user's catalog: the suite, and what depends on timing. The caller makes
 * the namespace and removes it.
 */
public record CatalogMeasurement(CatalogSettings target, String namespace, int tries) {
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(30);

  /** A race that is left to chance needs more tries than a forced one, and so does a median. */
  private static final int TIMED_PER_TRY = 5;

  /** A measurement that breaks down is reported as that, and the others go on. */
  void run(PausingCatalogClient client, RivalProcess rival, Consumer<ProbeResult> results) {
    ProbeNamespace tables = new ProbeNamespace(client, rival, Namespace.of(namespace));
    ProbeSuite suite = new ProbeSuite(rival, tries, WAIT_LIMIT);
    for (Probe probe : suite.probes()) {
      results.accept(
          resultOrFailure(
              probe.fault(), () -> ProbeResult.of(probe.fault(), suite.count(probe, tables))));
    }
    results.accept(
        resultOrFailure(
            ContentionProbe.NAME,
            () -> new ContentionProbe(tables).measure(TIMED_PER_TRY * tries)));
    results.accept(
        resultOrFailure(
            LatencyProbe.NAME, () -> new LatencyProbe(tables).measure(TIMED_PER_TRY * tries)));
  }

  private ProbeResult resultOrFailure(String name, Supplier<ProbeResult> measurement) {
    try {
      return measurement.get();
    } catch (RuntimeException | LinkageError e) {
      return ProbeResult.failed(name, target.describe(e));
    }
  }
}
