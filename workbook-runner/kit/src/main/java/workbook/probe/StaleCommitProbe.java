package workbook.probe;

import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;

/** The rival adds a column, and then a change that was prepared before that is committed. */
record StaleCommitProbe() implements Probe {
  @Override
  public String fault() {
    return "stale commit accepted";
  }

  @Override
  public boolean faultOccurs(ProbeNamespace namespace, int attempt) {
    TableIdentifier id = namespace.table("stale");
    UpdateSchema stale =
        namespace
            .catalog()
            .loadTable(id)
            .updateSchema()
            .addColumn("ours_" + attempt, Types.StringType.get());
    namespace.rivalRuns(id, new RivalRequest.AddColumn("theirs_" + attempt)).orThrow();
    return ProbeNamespace.acknowledged(stale::commit);
  }
}
