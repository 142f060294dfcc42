// = From months to days, while the tills are open
//
// A table of orders has the one partition field `ordered_at_month`. Give it `day("ordered_at")` in
// place of that, and move the orders of one month, such as `"2026-02"`, into daily files. The method
// is called for one month after another, so the spec may be the daily one already:
// `table.spec().fields()` lists its fields, each with a `name()`. The table has orders, in
// monthly and daily files only, and no delete files. The month may have no orders, or have daily
// files already.
//
// Leave the files of other months alone, and keep the history. No snapshot may lack an order or
// have one twice.
//
// A loader keeps appending, to this month as well as to others. Up to three of its commits can land
// while you work, and you must finish all the same. Keep its orders. You need not move them. If the
// outcome of a commit is unknown, you may throw.
//
// `during` is there for you to use, and so are the kit's `Rows.read` and `Rows.writeAll`.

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

void moveToDays(Table table, String month) {
  throw new UnsupportedOperationException("Write your answer here");
}
