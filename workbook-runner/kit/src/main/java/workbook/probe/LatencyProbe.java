package workbook.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.Table;

/** How long an append's {@code commit()} takes with no rival, its metadata files included. */
record LatencyProbe(ProbeNamespace namespace) {
  static final String NAME = "commit latency";
  private static final int WARM_UP = 2;

  ProbeResult measure(int commits) {
    Table table = namespace.catalog().loadTable(namespace.table("timed"));
    List<Long> nanos = new ArrayList<>();
    for (int i = 0; i < WARM_UP + commits; i++) {
      AppendFiles append =
          table.newFastAppend().appendFile(DataFileEntry.named(table, "file-" + i).file());
      long start = System.nanoTime();
      append.commit();
      nanos.add(System.nanoTime() - start);
    }
    return of(nanos.subList(WARM_UP, nanos.size()));
  }

  static ProbeResult of(List<Long> nanos) {
    List<Long> sorted = nanos.stream().sorted().toList();
    int count = sorted.size();
    double min = millis(sorted.get(0));
    double median = millis((sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2);
    double max = millis(sorted.get(count - 1));
    return new ProbeResult(
        NAME,
        ProbeResult.Outcome.MEASURED,
        Map.of("commits", count, "minMs", min, "medianMs", median, "maxMs", max),
        "median " + median + " ms, from " + min + " to " + max + " ms, in " + count + " commits");
  }

  private static double millis(long nanos) {
    return Math.round(nanos / 1e5) / 10.0;
  }
}
