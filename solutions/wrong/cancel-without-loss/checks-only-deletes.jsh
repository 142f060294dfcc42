// diagnosis: erased-orders
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    List<Record> keep = Rows.read(table).stream().
        filter(row -> !row.getField("order_id").equals(orderId)).toList();
    try {
      table.newOverwrite().
          overwriteByRowFilter(Expressions.alwaysTrue()).
          addFile(Rows.write(table, "mended", keep)).
          validateFromSnapshot(table.currentSnapshot().snapshotId()).
          validateNoConflictingDeletes().
          commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
