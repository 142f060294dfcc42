// diagnosis: deleted-live-files
// Model-labelled: When only the reply is lost, it deletes files that the table has.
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
  List<DataFile> files = new ArrayList<>();
  withDeposit(orders, cents).forEach((month, rows) ->
      files.add(Rows.write(orders, month + "-deposit", rows)));
  files.forEach(job::addFile);
  try {
    job.commit();
  } catch (RuntimeException e) {
    files.forEach(file -> orders.io().deleteFile(file.location()));
    throw e;
  }
}
