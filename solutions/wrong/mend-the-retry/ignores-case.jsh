// diagnosis: stale-change
// Model-labelled: looks the name up without regard to case; if the table has, or a rival adds,
// "Note", it returns without the column "note".
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void ensureColumn(Table table, String column) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (table.schema().caseInsensitiveFindField(column) != null) return;
    try {
      table.updateSchema().addColumn(column, Types.StringType.get()).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 8) throw e;
    }
  }
}
