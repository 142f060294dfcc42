// = Mend a correction that undoes other people's work
//
// `cancelOrder` removes the order with the given `order_id` from a small table of orders. It passes
// every test that its author wrote. In production, cancelled orders come back and new ones vanish.
// Mend it.
//
// Rivals append orders, and cancel orders by replacing or removing files. Up to three of their
// commits can land while you work, and your cancellation must get in all the same, in one commit.
// Afterwards the table must hold just what it would if you had all taken turns, and keep its
// history.
//
// The order is in the table, no rival cancels that same one, and it is never alone in its file. No
// two orders have the same id. Your handle is up to date when the call begins.

import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  List<Record> keep = Rows.read(table).stream().
      filter(row -> !row.getField("order_id").equals(orderId)).toList();
  DataFile mended = Rows.write(table, "mended", keep);

  table.refresh();
  table.newOverwrite().
      overwriteByRowFilter(Expressions.alwaysTrue()).
      addFile(mended).
      commit();
}
