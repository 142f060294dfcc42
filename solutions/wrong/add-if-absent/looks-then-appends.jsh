// diagnosis: write-skew
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

boolean addIfAbsent(Table table, Record order) {
  table.refresh();
  Object id = order.getField("order_id");
  if (Rows.read(table).stream().anyMatch(row -> row.getField("order_id").equals(id))) {
    return false;
  }
  table.newAppend().appendFile(Rows.write(table, "order", List.of(order))).commit();
  return true;
}
