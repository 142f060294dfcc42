// = Add an order, unless it is there already
//
// A till that gets no reply sends its order again, perhaps to another server. Write the method that
// each server runs. If the table has no order with this `order_id`, add the order and return
// `true`. If it has one, commit nothing and return `false`.
//
// Other servers append while you work, up to three times in a row. They may add this very order, or
// any others. The id must end up in the table exactly once, your result must say whether *you*
// added it, and no exception may get out. Keep the table's history and all other orders.
//
// The table already has a snapshot, and allows Iceberg's usual retries. Your handle may have missed
// appends, and nothing else. They count among the three.
// `Rows.read` and `Rows.write` are there for the rows.

import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

boolean addIfAbsent(Table table, Record order) {
  throw new UnsupportedOperationException("Write your answer here");
}
