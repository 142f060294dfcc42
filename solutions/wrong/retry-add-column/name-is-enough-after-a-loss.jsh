// diagnosis: name-taken
// Model-labelled: after a lost race, takes any column of that name for success; if the rival added
// it as a long, returns in silence without the string column.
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
      table.refresh();
      if (table.schema().findField(column) != null) return;
      if (attempt == 6) throw e;
    }
  }
}
