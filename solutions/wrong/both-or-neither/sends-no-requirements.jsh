// diagnosis: lost-rival
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

TableCommit stage(RESTCatalog catalog, TableIdentifier id, String column) {
  BaseTransaction staged = (BaseTransaction) catalog.loadTable(id).newTransaction();
  staged.updateSchema().addColumn(column, Types.StringType.get()).commit();
  return ImmutableTableCommit.builder().
      identifier(id).addAllUpdates(staged.currentMetadata().changes()).build();
}

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  catalog.commitTransaction(
      stage(catalog, first, column), stage(catalog, second, column));
}
