// diagnosis: deleted-file
// Model-labelled: having looked first, takes a failed validation for another run's work and deletes
// its file; if its own slow request lands after the look, it deletes a live file.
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
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (hasBatch(SnapshotUtil.currentAncestors(table), batch)) return;
    try {
      table.newAppend().appendFile(file).set("batch-id", batch).validateWith(all -> !hasBatch(all, batch)).commit();
      return;
    } catch (ValidationException e) {
      table.refresh();
      if (!hasBatch(SnapshotUtil.currentAncestors(table), batch)) throw e;
      table.io().deleteFile(file.location());
      return;
    } catch (CommitStateUnknownException | CommitFailedException e) {
      if (attempt == 5) throw e;
    }
  }
}
