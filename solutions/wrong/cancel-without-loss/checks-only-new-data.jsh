// diagnosis: lost-update
// Model-labelled: a cancellation that only removes a file adds no data, so nothing refuses the overwrite.
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    long read = table.currentSnapshot().snapshotId();
    List<Record> keep = Rows.read(table).stream().
        filter(row -> !row.getField("order_id").equals(orderId)).toList();
    try {
      table.newOverwrite().
          overwriteByRowFilter(Expressions.alwaysTrue()).
          addFile(Rows.write(table, "mended", keep)).
          validateFromSnapshot(read).
          validateNoConflictingData().
          commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
