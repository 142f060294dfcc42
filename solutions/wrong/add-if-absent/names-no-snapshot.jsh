// diagnosis: no-starting-snapshot
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

boolean addIfAbsent(Table table, Record order) {
  Object id = order.getField("order_id");
  if (Rows.read(table).stream().anyMatch(row -> row.getField("order_id").equals(id))) {
    return false;
  }
  table.newOverwrite().
      addFile(Rows.write(table, "order", List.of(order))).
      conflictDetectionFilter(Expressions.equal("order_id", id)).
      validateNoConflictingData().
      commit();
  return true;
}
