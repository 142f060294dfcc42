// diagnosis: stale-look
// Model-labelled: refreshes only after a loss; a handle that still shows a column which has since
// been dropped makes it return without the column.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  for (int attempt = 1; ; attempt++) {
    if (table.schema().findField(column) != null) return;
    try {
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 8) throw e;
      table.refresh();
    }
  }
}
