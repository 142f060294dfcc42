// diagnosis: no-retry
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  Table table = catalog.loadTable(id);
  table.refresh();
  table.updateSchema().addColumn(column, Types.StringType.get()).commit();
}
