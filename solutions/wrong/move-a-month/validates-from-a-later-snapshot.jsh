// diagnosis: lost-orders
// Model-labelled: an order that comes between its read and its refresh is overwritten.
import java.time.YearMonth;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.*;
import workbook.kit.Rows;

Expression during(String month) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", month + "-01T00:00:00"),
      Expressions.lessThan("ordered_at", YearMonth.parse(month).plusMonths(1) + "-01T00:00:00"));
}

void useDays(Table table) {
  if (table.spec().fields().get(0).name().equals("ordered_at_month")) {
    table.updateSpec().
        removeField("ordered_at_month").
        addField(Expressions.day("ordered_at")).
        commit();
  }
}

void rewrite(Table table, String month) {
  List<Record> rows = Rows.read(IcebergGenerics.read(table).where(during(month)).build());
  table.refresh();
  long read = table.currentSnapshot().snapshotId();
  OverwriteFiles change = table.newOverwrite().overwriteByRowFilter(during(month)).
      validateFromSnapshot(read).
      validateNoConflictingDeletes().
      validateNoConflictingData();
  Rows.writeAll(table, "daily", rows).forEach(change::addFile);
  change.commit();
}

void moveToDays(Table table, String month) {
  for (int attempt = 1; ; attempt++) {
    try {
      table.refresh();
      useDays(table);
      rewrite(table, month);
      return;
    } catch (CommitFailedException | ValidationException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
