// diagnosis: lost-update
// Model-labelled: it validates from a snapshot that is newer than the rows that it read.
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  for (int attempt = 1; ; attempt++) {
    List<Record> keep = Rows.read(table).stream().
        filter(row -> !row.getField("order_id").equals(orderId)).toList();
    table.refresh();
    long read = table.currentSnapshot().snapshotId();
    try {
      table.newOverwrite().
          overwriteByRowFilter(Expressions.alwaysTrue()).
          addFile(Rows.write(table, "mended", keep)).
          validateFromSnapshot(read).
          validateNoConflictingDeletes().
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
