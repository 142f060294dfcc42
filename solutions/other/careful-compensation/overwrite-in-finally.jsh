import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  Transaction line = ledger.newTransaction();
  line.newAppend().appendFile(ledgerFile).commit();
  orders.newFastAppend().appendFile(ordersFile).commit();
  RuntimeException failure = null;
  try {
    line.commitTransaction();
  } catch (RuntimeException e) {
    failure = e;
    throw e;
  } finally {
    try {
      if (failure instanceof CleanableFailure) orders.newOverwrite().deleteFile(ordersFile).commit();
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }
}
