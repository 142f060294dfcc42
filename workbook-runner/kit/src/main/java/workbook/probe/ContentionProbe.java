package workbook.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;

/**
 * In each try both processes append at once, and neither is held. This can meet a race inside a
 * server, where {@link LostCommitProbe} cannot pause a commit, but it meets it only by chance.
 */
final class ContentionProbe {
  static final String NAME = "commit lost under contention";

  private final ProbeNamespace namespace;
  private final Map<String, Integer> triesByAcknowledgedFile = new HashMap<>();
  private final List<CommitAttempt> attempts = new ArrayList<>();
  private String lastFailure = "";

  ContentionProbe(ProbeNamespace namespace) {
    this.namespace = namespace;
  }

  ProbeResult measure(int tries) {
    TableIdentifier id = namespace.table("contended");
    Table table = namespace.catalog().loadTable(id);
    for (int attempt = 1; attempt <= tries; attempt++) {
      race(
          id,
          attempt,
          DataFileEntry.named(table, "ours-" + attempt),
          DataFileEntry.named(table, "theirs-" + attempt));
    }
    int acknowledged = triesByAcknowledgedFile.size();
    Map<String, Integer> lost = new HashMap<>(triesByAcknowledgedFile);
    lost.keySet().removeAll(DataFileEntry.locationsIn(namespace.catalog().loadTable(id)));
    if (lost.isEmpty() && acknowledged <= tries) {
      // One writer alone could have made that many, and would prove nothing.
      return ProbeResult.failed(
          NAME, "half of the commits or more failed, the last with " + lastFailure);
    }
    long rejected = attempts.stream().filter(attempt -> !attempt.accepted()).count();
    int failed = 2 * tries - acknowledged;
    return ProbeResult.of(NAME, new ProbeFinding.Counted(Set.copyOf(lost.values()).size(), tries))
        .with(
            Map.of(
                "acknowledged",
                acknowledged,
                "lost",
                lost.size(),
                "failed",
                failed,
                "conflicts",
                rejected),
            String.format(
                Locale.ROOT,
                "; commits: %d acknowledged, %d lost, %d failed; conflicts: %d",
                acknowledged,
                lost.size(),
                failed,
                rejected));
  }

  private void race(TableIdentifier id, int attempt, DataFileEntry ours, DataFileEntry theirs) {
    Future<RivalRequest.Result> rival = namespace.rivalBegins(id, new RivalRequest.Append(theirs));
    try {
      namespace
          .client()
          .pausing(id, point -> {}, attempts::add)
          .newAppend()
          .appendFile(ours.file())
          .commit();
      triesByAcknowledgedFile.put(ours.location(), attempt);
    } catch (RuntimeException e) {
      // A commit that throws has promised nothing, whatever it throws.
      lastFailure = namespace.client().target().describe(e);
    }
    RivalRequest.Result result = RivalProcess.finish(rival);
    attempts.addAll(result.attempts());
    if (result.failure().isEmpty()) {
      triesByAcknowledgedFile.put(theirs.location(), attempt);
    } else {
      lastFailure = result.failure();
    }
  }
}
