package workbook.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;

/**
 * One commit replaces all files by two others. The rival reads at each of its stops and after it,
 * and must find the old files or the new. A read that fails counts as torn.
 */
record TornRead() implements Probe {
  @Override
  public String fault() {
    return "torn read";
  }

  @Override
  public boolean shows(Bench bench, int attempt) {
    TableIdentifier id = bench.table("torn");
    if (attempt == 1) {
      replaceAll(bench.catalog().loadTable(id), 0);
    }
    Set<String> before = bench.rivalRuns(id, new Errand.Read()).orThrow().files();
    List<Errand.Result> reads = new ArrayList<>();
    Runnable read = () -> reads.add(bench.rivalRuns(id, new Errand.Read()));
    Set<String> after =
        replaceAll(bench.client().stopping(id, stop -> read.run(), unused -> {}), attempt);
    read.run();
    return reads.stream()
        .anyMatch(seen -> !seen.files().equals(before) && !seen.files().equals(after));
  }

  private static Set<String> replaceAll(Table table, int version) {
    Entry first = Entry.named(table, version + "-first");
    Entry second = Entry.named(table, version + "-second");
    OverwriteFiles overwrite = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    overwrite.addFile(first.file()).addFile(second.file()).commit();
    return Set.of(first.location(), second.location());
  }
}
