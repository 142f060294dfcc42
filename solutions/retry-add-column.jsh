import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  for (int attempt = 1; ; attempt++) {
    try {
      // Each attempt loads the table again, so it builds on what the rival committed.
      catalog.loadTable(id).updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
