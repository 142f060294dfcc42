package workbook.probe;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All probes, to be run on any number of catalogs.
 *
 * @param patience the longest that a commit stands still for a rival that a shared lock keeps
 *     waiting
 */
public record Survey(Rival rival, int tries, Duration patience) {
  public Survey {
    if (tries < 1) {
      throw new IllegalArgumentException("A probe needs at least 1 try, and got " + tries + ".");
    }
  }

  /** What was seen of each fault, by its name, in a fixed order. */
  public Map<String, Finding> of(Client client) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    try (Bench bench = new Bench(client, rival)) {
      for (Probe probe : probes()) {
        findings.put(probe.fault(), count(probe, bench));
      }
    }
    return findings;
  }

  List<Probe> probes() {
    return List.of(
        new StaleCommit(),
        new LostCommit(patience),
        new TornRead(),
        new TornTransaction(),
        new BrokenRename());
  }

  Finding count(Probe probe, Bench bench) {
    int faults = 0;
    try {
      for (int attempt = 1; attempt <= tries; attempt++) {
        faults += probe.shows(bench, attempt) ? 1 : 0;
      }
    } catch (UnsupportedOperationException e) {
      return new Finding.NotOffered();
    }
    return new Finding.Counted(faults, tries);
  }
}
