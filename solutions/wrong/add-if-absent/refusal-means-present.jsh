// diagnosis: trusted-the-refusal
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
  try {
    table.newOverwrite().
        addFile(Rows.write(table, "order", List.of(order))).
        validateFromSnapshot(table.currentSnapshot().snapshotId()).
        conflictDetectionFilter(Expressions.equal("order_id", id)).
        validateNoConflictingData().
        commit();
    return true;
  } catch (ValidationException e) {
    return false;
  }
}
