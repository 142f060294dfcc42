// diagnosis: cuts-a-file
import org.apache.iceberg.*;
import org.apache.iceberg.expressions.Expressions;

void cancelOrders(Table table, List<Long> orderIds) {
  table.newDelete().deleteFromRowFilter(Expressions.in("order_id", orderIds)).commit();
}
