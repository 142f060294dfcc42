// diagnosis: masked-failure
// Model-labelled: when the undo throws, its exception takes the place of the ledger's.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (CommitFailedException e) {
    orders.newDelete().deleteFile(ordersFile).commit();
    throw e;
  }
}
