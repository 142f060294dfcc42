// diagnosis: lost-rival
// Model-labelled: each attempt merges in the schema from the first load, which brings back a column that a rival renamed.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  Table table = catalog.loadTable(id);
  Schema wanted = table.updateSchema().addColumn(column, Types.StringType.get()).apply();
  for (int attempt = 1; ; attempt++) {
    try {
      table.updateSchema().unionByNameWith(wanted).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
      table.refresh();
    }
  }
}
