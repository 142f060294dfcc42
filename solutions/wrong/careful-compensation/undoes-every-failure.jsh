// diagnosis: undid-unknown
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (RuntimeException e) {
    orders.newDelete().deleteFile(ordersFile).commit();
    throw e;
  }
}
