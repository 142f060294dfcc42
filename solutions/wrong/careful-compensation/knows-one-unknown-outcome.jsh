// diagnosis: undid-unknown
// Model-labelled: it compensates after UncheckedSQLException, although that commit may have gone through.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (RuntimeException e) {
    if (e instanceof CommitStateUnknownException) throw e;
    try {
      orders.newDelete().deleteFile(ordersFile).validateFilesExist().commit();
    } catch (RuntimeException undoFailure) {
      e.addSuppressed(undoFailure);
    }
    throw e;
  }
}
