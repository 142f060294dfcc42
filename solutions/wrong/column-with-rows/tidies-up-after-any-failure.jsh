// diagnosis: deleted-file
// Model-labelled: it deletes its data file after a commit that may have gone through.
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    Transaction draft = table.newTransaction();
    draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
    DataFile file = Rows.write(draft.table(), column, rows);
    draft.newAppend().appendFile(file).commit();
    try {
      draft.commitTransaction();
      return;
    } catch (RuntimeException e) {
      table.io().deleteFile(file.location());
      if (attempt == 5 || !(e instanceof CommitFailedException)) {
        throw e;
      }
    }
  }
}
