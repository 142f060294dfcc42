package workbook.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;

/**
 * One commit replaces all files by two others. The rival reads at each of its pause points and
 * after it, and must find the old files or the new. A read that fails counts as torn.
 */
record TornReadProbe() implements Probe {
  @Override
  public String fault() {
    return "torn read";
  }

  @Override
  public boolean faultOccurs(ProbeNamespace namespace, int attempt) {
    TableIdentifier id = namespace.table("torn");
    if (attempt == 1) {
      replaceAll(namespace.catalog().loadTable(id), 0);
    }
    Set<String> before = namespace.rivalRuns(id, new RivalRequest.Read()).orThrow().files();
    List<RivalRequest.Result> reads = new ArrayList<>();
    Runnable read = () -> reads.add(namespace.rivalRuns(id, new RivalRequest.Read()));
    Set<String> after =
        replaceAll(namespace.client().pausing(id, point -> read.run(), unused -> {}), attempt);
    read.run();
    return reads.stream()
        .anyMatch(seen -> !seen.files().equals(before) && !seen.files().equals(after));
  }

  private static Set<String> replaceAll(Table table, int version) {
    DataFileEntry first = DataFileEntry.named(table, version + "-first");
    DataFileEntry second = DataFileEntry.named(table, version + "-second");
    OverwriteFiles overwrite = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    overwrite.addFile(first.file()).addFile(second.file()).commit();
    return Set.of(first.location(), second.location());
  }
}
