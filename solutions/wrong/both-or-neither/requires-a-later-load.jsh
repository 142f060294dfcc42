// diagnosis: lost-rival
// Model-labelled: its requirements come from a newer version than its schema does.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

TableCommit stage(RESTCatalog catalog, TableIdentifier id, String column) {
  BaseTransaction staged = (BaseTransaction) catalog.loadTable(id).newTransaction();
  staged.updateSchema().addColumn(column, Types.StringType.get()).commit();
  TableMetadata base = ((HasTableOperations) catalog.loadTable(id)).operations().current();
  return TableCommit.create(id, base, staged.currentMetadata());
}

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  for (int attempt = 1; ; attempt++) {
    try {
      catalog.commitTransaction(
          stage(catalog, first, column), stage(catalog, second, column));
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
