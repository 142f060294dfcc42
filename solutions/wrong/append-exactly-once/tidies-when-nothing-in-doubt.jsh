// diagnosis: deleted-file
// Model-labelled: deletes its file when the batch is there already, although an earlier call may
// have loaded the batch from that very file.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;

boolean hasBatch(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (batch.equals(snapshot.summary().get("batch-id"))) return true;
  }
  return false;
}

void loadBatch(Table table, String batch, DataFile file) {
  int inDoubt = 0;
  while (true) {
    try {
      table.newAppend().appendFile(file).set("batch-id", batch).
          validateWith(ancestors -> !hasBatch(ancestors, batch)).commit();
      return;
    } catch (CommitStateUnknownException e) {
      if (++inDoubt > 3) throw e;
    } catch (ValidationException e) {
      table.refresh();
      if (!hasBatch(SnapshotUtil.currentAncestors(table), batch)) throw e;
      if (inDoubt == 0) table.io().deleteFile(file.location());  // another run was first
      return;
    }
  }
}
