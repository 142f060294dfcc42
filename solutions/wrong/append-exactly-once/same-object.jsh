// diagnosis: lost-rival
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.util.SnapshotUtil;

void loadBatch(Table table, String batch, DataFile file) {
  AppendFiles append = table.newAppend().appendFile(file).set("batch-id", batch);
  for (int attempt = 1; ; attempt++) {
    try {
      append.commit();
      return;
    } catch (CommitStateUnknownException e) {
      if (attempt == 3) throw e;
    }
  }
}
