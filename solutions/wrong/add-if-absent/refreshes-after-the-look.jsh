// diagnosis: write-skew
// Model-labelled: it validates from a snapshot that is newer than the one in which it looked.
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

boolean addIfAbsent(Table table, Record order) {
  Object id = order.getField("order_id");
  DataFile file = null;
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    if (Rows.read(table).stream().anyMatch(row -> row.getField("order_id").equals(id))) {
      return false;
    }
    if (file == null) {
      file = Rows.write(table, "order-" + id, List.of(order));
    }
    table.refresh();
    long read = table.currentSnapshot().snapshotId();
    try {
      table.newOverwrite().
          addFile(file).
          validateFromSnapshot(read).
          conflictDetectionFilter(Expressions.equal("order_id", id)).
          validateNoConflictingData().
          commit();
      return true;
    } catch (ValidationException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
