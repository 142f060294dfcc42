// diagnosis: lost-rival
// Model-labelled: the newest snapshot after its commit may be another job's.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  Snapshot mine = orders.currentSnapshot();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (CommitFailedException | ValidationException e) {
    try {
      DeleteFiles undo = orders.newDelete();
      SnapshotChanges.builderFor(orders).snapshot(mine).build().
          addedDataFiles().forEach(undo::deleteFile);
      undo.commit();
    } catch (RuntimeException undoFailure) {
      e.addSuppressed(undoFailure);
    }
    throw e;
  }
}
