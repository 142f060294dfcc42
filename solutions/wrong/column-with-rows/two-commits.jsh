// diagnosis: two-swaps
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void addColumnWithRows(Table table, String column, List<Record> rows) {
  table.updateSchema().addColumn(column, Types.LongType.get()).commit();
  table.newAppend().appendFile(Rows.write(table, column, rows)).commit();
}
