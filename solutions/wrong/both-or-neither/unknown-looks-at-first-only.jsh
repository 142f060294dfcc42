// diagnosis: rivals-column
// Model-labelled: after an unknown outcome it looks only at the first table, as the commit is atomic; if the commit did not go in and a rival added that column to the first table alone, it returns normally while the second lacks it.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

TableCommit stageColumn(Table table, TableIdentifier id, String column) {
  BaseTransaction tx = (BaseTransaction) table.newTransaction();
  tx.updateSchema().addColumn(null, column, Types.StringType.get()).commit();
  return TableCommit.create(id, tx.startMetadata(), tx.currentMetadata());
}

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  TableCommit a = stageColumn(catalog.loadTable(first), first, column);
  TableCommit b = stageColumn(catalog.loadTable(second), second, column);
  try {
    catalog.commitTransaction(a, b);
  } catch (CommitStateUnknownException e) {
    if (catalog.loadTable(first).schema().findField(column) == null) throw e;
  }
}
