// diagnosis: stale-decision
// Model-labelled: a rival can add the column between the look and the refresh that follows it.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  table.refresh();
  for (int attempt = 1; table.schema().findField(column) == null; attempt++) {
    try {
      table.refresh();
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
      table.refresh();
    }
  }
}
