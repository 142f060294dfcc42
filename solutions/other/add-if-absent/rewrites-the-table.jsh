import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

boolean addIfAbsent(Table table, Record order) {
  var rows = new TreeMap<Long, Record>();
  Rows.read(table).forEach(row -> rows.put((Long) row.getField("order_id"), row));
  if (rows.putIfAbsent((Long) order.getField("order_id"), order) != null) {
    return false;
  }
  try {
    table.newOverwrite().
        overwriteByRowFilter(Expressions.alwaysTrue()).
        addFile(Rows.write(table, "all", rows.values())).
        validateFromSnapshot(table.currentSnapshot().snapshotId()).
        validateNoConflictingDeletes().
        validateNoConflictingData().
        commit();
    return true;
  } catch (ValidationException e) {
    table.refresh();
    return addIfAbsent(table, order);
  }
}
