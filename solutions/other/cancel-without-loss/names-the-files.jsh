import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

OverwriteFiles cancellation(Table table, long orderId) {
  OverwriteFiles change = table.newOverwrite().
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      validateNoConflictingDeletes();
  Rows.files(table).forEach(change::deleteFile);
  var others = org.apache.iceberg.data.IcebergGenerics.read(table).
      where(Expressions.notEqual("order_id", orderId)).build();
  return change.addFile(Rows.write(table, "others", Rows.read(others)));
}

void cancelOrder(Table table, long orderId) {
  try {
    cancellation(table, orderId).commit();
  } catch (ValidationException e) {
    table.refresh();
    cancelOrder(table, orderId);
  }
}
