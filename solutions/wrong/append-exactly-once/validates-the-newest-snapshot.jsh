// diagnosis: check-outside-commit
// Model-labelled: inside the commit it tests only the newest snapshot, which another job may have put on top of the batch.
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
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (has(SnapshotUtil.currentAncestors(table), batch)) return;
    try {
      table.newAppend().
          appendFile(file).
          set("batch-id", batch).
          validateWith(ancestors -> !ancestors.iterator().hasNext()
              || !has(List.of(ancestors.iterator().next()), batch)).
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
