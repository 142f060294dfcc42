import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void attempt(Table table, String column, List<Record> rows, int left) {
  Transaction transaction = table.newTransaction();
  Table draft = transaction.table();
  draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
  Rows.append(draft, "first-rows", rows);
  try {
    transaction.commitTransaction();
  } catch (CommitFailedException e) {
    if (left == 0) throw new IllegalStateException("The table is too busy", e);
    table.refresh();
    attempt(table, column, rows, left - 1);
  }
}

void addColumnWithRows(Table table, String column, List<Record> rows) {
  attempt(table, column, rows, 2);
}
