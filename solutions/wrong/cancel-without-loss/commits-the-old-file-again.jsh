// diagnosis: lost-update
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  List<Record> keep = Rows.read(table).stream().
      filter(row -> !row.getField("order_id").equals(orderId)).toList();
  DataFile mended = Rows.write(table, "mended", keep);
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    try {
      table.newOverwrite().
          overwriteByRowFilter(Expressions.alwaysTrue()).
          addFile(mended).
          validateFromSnapshot(table.currentSnapshot().snapshotId()).
          validateNoConflictingDeletes().
          validateNoConflictingData().
          commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
