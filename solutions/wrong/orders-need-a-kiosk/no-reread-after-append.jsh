// diagnosis: unguarded
// Model-labelled: on a retry it rereads the kiosks only if the newest snapshot of stores is not an append; when a rival deletes the kiosk and then appends another, or rolls back to before the kiosk, the orders go in.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.kit.Rows;

boolean hasKiosk(Table stores, int storeId) {
  return Rows.read(stores).stream().
      anyMatch(row -> row.getField("store_id").equals(storeId));
}

TableCommit guard(TableIdentifier id, long snapshotId) {
  return ImmutableTableCommit.builder().identifier(id).
      addRequirements(new UpdateRequirement.AssertRefSnapshotID("main", snapshotId)).build();
}

TableCommit stageAppend(RESTCatalog catalog, TableIdentifier id, DataFile file) {
  BaseTransaction tx = (BaseTransaction) catalog.loadTable(id).newTransaction();
  tx.newAppend().appendFile(file).commit();
  return TableCommit.create(id, tx.startMetadata(), tx.currentMetadata());
}

boolean appendIfOpen(
    RESTCatalog catalog, TableIdentifier stores, TableIdentifier orders,
    int storeId, DataFile file) {
  for (int attempt = 1; ; attempt++) {
    Table kiosks = catalog.loadTable(stores);
    Snapshot seen = kiosks.currentSnapshot();
    boolean mayHaveGone = attempt == 1 || !DataOperations.APPEND.equals(seen.operation());
    if (mayHaveGone && !hasKiosk(kiosks, storeId)) return false;
    try {
      catalog.commitTransaction(guard(stores, seen.snapshotId()), stageAppend(catalog, orders, file));
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 10) throw e;
    }
  }
}
