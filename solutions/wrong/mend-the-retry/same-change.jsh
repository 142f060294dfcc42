// diagnosis: stale-change
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  table.refresh();
  if (table.schema().findField(column) != null) {
    return;
  }
  UpdateSchema change = table.updateSchema().addColumn(column, Types.StringType.get());
  for (int attempt = 1; table.schema().findField(column) == null; attempt++) {
    try {
      change.commit();
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
      table.refresh();
    }
  }
}
