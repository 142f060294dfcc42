// diagnosis: two-commits
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;

void addColumnToBoth(
    RESTCatalog catalog, TableIdentifier first, TableIdentifier second, String column) {
  Transaction one = catalog.loadTable(first).newTransaction();
  Transaction two = catalog.loadTable(second).newTransaction();
  one.updateSchema().addColumn(column, Types.StringType.get()).commit();
  two.updateSchema().addColumn(column, Types.StringType.get()).commit();
  one.commitTransaction();
  two.commitTransaction();
}
