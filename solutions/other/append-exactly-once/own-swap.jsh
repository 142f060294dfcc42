import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;

// Looks at one version of the table, and swaps from that version or not at all.
void loadBatch(Table table, String batch, DataFile file) {
  TableOperations operations = ((HasTableOperations) table).operations();
  RuntimeException last = null;
  for (int attempt = 0; attempt < 6; attempt++) {
    TableMetadata base = operations.refresh();
    for (Snapshot s = base.currentSnapshot(); s != null;
        s = s.parentId() == null ? null : base.snapshot(s.parentId())) {
      if (batch.equals(s.summary().get("batch-id"))) return;
    }
    Snapshot next = table.newFastAppend().set("batch-id", batch).appendFile(file).apply();
    if (operations.current() != base) continue;
    try {
      operations.commit(base, TableMetadata.buildFrom(base).setBranchSnapshot(next, "main").build());
      return;
    } catch (CommitFailedException | CommitStateUnknownException e) {
      last = e;
    }
  }
  throw new IllegalStateException("Could not load " + batch, last);
}
