import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  for (int attempt = 1; ; attempt++) {
    // A transaction that has thrown is spent, so each attempt starts a new one.
    table.refresh();
    Transaction draft = table.newTransaction();
    draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
    // The file is written anew too: a rival's column may have taken the id that ours had.
    draft.newAppend().appendFile(Rows.write(draft.table(), column, rows)).commit();
    try {
      draft.commitTransaction();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
