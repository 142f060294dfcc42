import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (CommitFailedException | ValidationException e) {
    // Only these are a definite no. After any other, the ledger may have its line.
    try {
      // Naming our own file leaves alone whatever others have committed since.
      orders.newDelete().deleteFile(ordersFile).validateFilesExist().commit();
    } catch (RuntimeException undoFailure) {
      e.addSuppressed(undoFailure);
    }
    throw e;
  }
}
