// diagnosis: not-published
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  Transaction draft = table.newTransaction();
  draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
  draft.newAppend().appendFile(Rows.write(draft.table(), column, rows)).commit();
  for (int attempt = 1; ; attempt++) {
    try {
      draft.commitTransaction();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) throw e;
    }
  }
}
