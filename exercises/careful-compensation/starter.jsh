// = Mend a compensation that does harm
//
// `loadBoth` appends one file to the orders, and then one to the ledger. If the ledger's commit
// fails, it undoes the first. It passed its tests, but in production it has twice made orders
// vanish that should have stayed. Mend it.
//
// * When nothing fails, each table gets its file once, the orders first. The ledger must never have
// its line without the orders. Either table may be empty.
// * When the ledger's commit has certainly failed, because it was refused, take your orders out of
// the table again. Other jobs append to it at any time, and their rows must stay.
// * When you cannot know whether it failed, as after a lost reply or a broken connection to the
// catalog's database, take nothing out. A later job will roll forward.
// * In both cases, do not try the ledger again, and let its exception reach the caller, even if your
// undo fails too.
// * Readers may be using any snapshot, yours too, so delete nothing from storage.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadBoth(Table orders, DataFile ordersFile, Table ledger, DataFile ledgerFile) {
  long before = orders.currentSnapshot().snapshotId();
  orders.newAppend().appendFile(ordersFile).commit();
  try {
    ledger.newAppend().appendFile(ledgerFile).commit();
  } catch (RuntimeException e) {
    orders.manageSnapshots().rollbackTo(before).commit();
    throw e;
  }
}
