import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  Transaction line = ledger.newTransaction();
  line.newAppend().appendFile(ledgerFile).commit();
  orders.newFastAppend().appendFile(ordersFile).commit();
  boolean undo = false;
  try {
    line.commitTransaction();
  } catch (RuntimeException e) {
    undo = !(e instanceof CommitStateUnknownException);
    throw e;
  } finally {
    if (undo) orders.newOverwrite().deleteFile(ordersFile).commit();
  }
}
