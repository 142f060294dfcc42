// diagnosis: lost-values
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  Transaction draft = table.newTransaction();
  draft.updateSchema().addColumn(column, Types.LongType.get()).commit();
  draft.newAppend().appendFile(Rows.write(table, column, rows)).commit();
  draft.commitTransaction();
}
