// diagnosis: swallowed
// Model-labelled: After a lost request, it takes an earlier run's overwrite for its own.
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
  orders.refresh();
  var months = withDeposit(orders, cents);
  if (months.isEmpty()) {
    return;
  }
  OverwriteFiles overwrite = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
  months.forEach((month, rows) -> Rows.writeAll(orders, month + "-deposit", rows).forEach(overwrite::addFile));
  try {
    overwrite.commit();
  } catch (org.apache.iceberg.exceptions.CommitStateUnknownException e) {
    orders.refresh();
    if (!DataOperations.OVERWRITE.equals(orders.currentSnapshot().operation())) {
      throw e;
    }
  }
}
