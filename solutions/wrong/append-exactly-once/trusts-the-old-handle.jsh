// diagnosis: stale-look
// Model-labelled: the handle may still show a load that has been rolled back.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;

boolean has(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (batch.equals(snapshot.summary().get("batch-id"))) {
      return true;
    }
  }
  return false;
}

void loadBatch(Table table, String batch, DataFile file) {
  if (has(SnapshotUtil.currentAncestors(table), batch)) return;
  for (int attempt = 1; ; attempt++) {
    try {
      table.newAppend().
          appendFile(file).
          set("batch-id", batch).
          validateWith(ancestors -> !has(ancestors, batch)).
          commit();
      return;
    } catch (ValidationException e) {
      if (has(SnapshotUtil.currentAncestors(table), batch)) {
        return;
      }
      throw e;
    } catch (CommitStateUnknownException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}
