// diagnosis: reply-lost
// Model-labelled: When only the reply is lost, it adds the deposit a second time.
import java.time.*;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

Map<YearMonth, List<Record>> withDeposit(Table orders, long cents) {
  var months = new TreeMap<YearMonth, List<Record>>();
  for (Record row : Rows.read(orders)) {
    row.setField("amount_cents", (Long) row.getField("amount_cents") + cents);
    var month = YearMonth.from((LocalDateTime) row.getField("ordered_at"));
    months.computeIfAbsent(month, m -> new ArrayList<>()).add(row);
  }
  return months;
}

void addDeposit(Table orders, long cents) {
  var job = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
  withDeposit(orders, cents).forEach((month, rows) ->
      job.addFile(Rows.write(orders, month + "-deposit", rows)));
  try {
    job.commit();
  } catch (org.apache.iceberg.exceptions.CommitStateUnknownException e) {
    orders.refresh();
    addDeposit(orders, cents);
  }
}
