// diagnosis: swallowed
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  table.refresh();
  for (int n = 1; n <= 5 && table.schema().findField(column) == null; n++) {
    try {
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
    } catch (CommitFailedException e) {
      table.refresh();
    }
  }
}
