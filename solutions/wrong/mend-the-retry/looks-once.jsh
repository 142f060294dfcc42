// diagnosis: stale-decision
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  table.refresh();
  if (table.schema().findField(column) != null) {
    return;
  }
  for (int attempt = 1; ; attempt++) {
    try {
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
      table.refresh();
    }
  }
}
