// diagnosis: not-moved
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

void moveToDays(Table table, String month) {
  useDays(table);
}
