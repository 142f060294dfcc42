// diagnosis: doubled
// Model-labelled: after an unknown outcome it looks for the file only in the newest snapshot of orders; if the commit went in and a rival appended on top, it appends the orders twice.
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
    if (!hasKiosk(kiosks, storeId)) return false;
    try {
      catalog.commitTransaction(
          guard(stores, kiosks.currentSnapshot().snapshotId()), stageAppend(catalog, orders, file));
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 10) throw e;
    } catch (CommitStateUnknownException e) {
      Table now = catalog.loadTable(orders);
      if (now.currentSnapshot() != null) {
        for (DataFile added : now.currentSnapshot().addedDataFiles(now.io())) {
          if (added.location().equals(file.location())) return true;
        }
      }
      if (attempt == 10) throw e;
    }
  }
}
