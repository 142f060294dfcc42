// diagnosis: lost-rival
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  long before = orders.currentSnapshot().snapshotId();
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (CommitStateUnknownException e) {
    throw e;
  } catch (RuntimeException e) {
    orders.refresh();
    if (orders.currentSnapshot().parentId() == before) {
      orders.manageSnapshots().rollbackTo(before).commit();
    } else {
      orders.newDelete().deleteFile(ordersFile).commit();
    }
    throw e;
  }
}
