// diagnosis: unguarded
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.kit.Rows;

boolean hasKiosk(Table stores, int storeId) {
  return Rows.read(stores).stream().
      anyMatch(row -> row.getField("store_id").equals(storeId));
}

TableCommit append(RESTCatalog catalog, TableIdentifier id, DataFile file) {
  BaseTransaction staged = (BaseTransaction) catalog.loadTable(id).newTransaction();
  staged.newAppend().appendFile(file).commit();
  return TableCommit.create(id, staged.startMetadata(), staged.currentMetadata());
}

boolean appendIfOpen(
    RESTCatalog catalog, TableIdentifier stores, TableIdentifier orders,
    int storeId, DataFile file) {
  for (int attempt = 1; ; attempt++) {
    Table kiosks = catalog.loadTable(stores);
    if (!hasKiosk(kiosks, storeId)) {
      return false;
    }
    try {
      TableMetadata read = ((HasTableOperations) kiosks).operations().current();
      catalog.commitTransaction(
          TableCommit.create(stores, read, read), append(catalog, orders, file));
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
