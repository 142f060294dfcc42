// diagnosis: stale-handle
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  Table table = catalog.loadTable(id);
  for (int attempt = 1; ; attempt++) {
    try {
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
    }
  }
}
