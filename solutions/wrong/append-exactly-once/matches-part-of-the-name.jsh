// diagnosis: similar-name
// Model-labelled: it takes a batch whose name contains this one for the same batch.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;

boolean has(Iterable<Snapshot> snapshots, String batch) {
  for (Snapshot snapshot : snapshots) {
    if (snapshot.summary().getOrDefault("batch-id", "").contains(batch)) {
      return true;
    }
  }
  return false;
}

void loadBatch(Table table, String batch, DataFile file) {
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
