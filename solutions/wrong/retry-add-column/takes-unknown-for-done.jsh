// diagnosis: swallowed
// Model-labelled: it returns after a commit with no reply, which may never have arrived.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  for (int attempt = 1; ; attempt++) {
    try {
      catalog.loadTable(id).updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitStateUnknownException e) {
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
    }
  }
}
