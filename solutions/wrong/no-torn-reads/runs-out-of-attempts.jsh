// diagnosis: swallowed
// Model-labelled: After three refusals it returns, with no deposit added.
import java.time.*;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.CommitFailedException;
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
  for (int attempt = 0; attempt < 3; attempt++) {
    var job = orders.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    withDeposit(orders, cents).forEach((month, rows) ->
        job.addFile(Rows.write(orders, month + "-deposit", rows)));
    try {
      job.commit();
      return;
    } catch (CommitFailedException refused) {
      orders.refresh();
    }
  }
}
