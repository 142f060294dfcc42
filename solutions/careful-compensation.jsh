import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (CommitStateUnknownException e) {
    // The ledger may have its line, and then the job is complete.
    throw e;
  } catch (RuntimeException e) {
    // Naming our own file leaves alone whatever others have committed since.
    orders.newDelete().deleteFile(ordersFile).validateFilesExist().commit();
    throw e;
  }
}
