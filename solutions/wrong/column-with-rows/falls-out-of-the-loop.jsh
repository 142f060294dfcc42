// diagnosis: not-published
// Model-labelled: after its last lost race it returns as if it had committed.
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  for (int attempt = 1; attempt <= 5; attempt++) {
    table.refresh();
    Transaction draft = table.newTransaction();
    draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
    draft.newAppend().appendFile(Rows.write(draft.table(), column, rows)).commit();
    try {
      draft.commitTransaction();
      return;
    } catch (CommitFailedException e) {
      System.out.println("The table is busy");
    }
  }
}
