// diagnosis: deleted-file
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
    try {
      table.newAppend().appendFile(file).set("batch-id", batch).
          validateWith(ancestors -> !has(ancestors, batch)).commit();
      return;
    } catch (ValidationException e) {
      return;
    } catch (CommitStateUnknownException e) {
      if (attempt == 3) {
        table.io().deleteFile(file.location());
        throw e;
      }
    }
  }
}
