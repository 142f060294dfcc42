package workbook.probe;

import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;

/** The rival adds a column, and then a change that was prepared before that is committed. */
record StaleCommit() implements Probe {
  @Override
  public String fault() {
    return "stale commit accepted";
  }

  @Override
  public boolean shows(Bench bench, int attempt) {
    TableIdentifier id = bench.table("stale");
    UpdateSchema stale =
        bench
            .catalog()
            .loadTable(id)
            .updateSchema()
            .addColumn("ours_" + attempt, Types.StringType.get());
    bench.rivalRuns(id, new Errand.AddColumn("theirs_" + attempt)).orThrow();
    return Bench.acknowledged(stale::commit);
  }
}
