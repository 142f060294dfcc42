import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.kit.Rows;

boolean hasKiosk(Table stores, int storeId) {
  return Rows.read(stores).stream().
      anyMatch(row -> row.getField("store_id").equals(storeId));
}

boolean appendIfOpen(
    RESTCatalog catalog, TableIdentifier stores, TableIdentifier orders,
    int storeId, DataFile file) {
  // An append of no files requires the current snapshot like any other, and changes no row.
  Table kiosks = catalog.loadTable(stores);
  var guard = (BaseTransaction) kiosks.newTransaction();
  if (!hasKiosk(kiosks, storeId)) return false;
  guard.newFastAppend().commit();
  var sales = (BaseTransaction) catalog.loadTable(orders).newTransaction();
  sales.newFastAppend().appendFile(file).commit();
  try {
    catalog.commitTransaction(List.of(
        TableCommit.create(orders, sales.startMetadata(), sales.currentMetadata()),
        TableCommit.create(stores, guard.startMetadata(), guard.currentMetadata())));
    return true;
  } catch (CommitFailedException e) {
    return appendIfOpen(catalog, stores, orders, storeId, file);
  }
}
