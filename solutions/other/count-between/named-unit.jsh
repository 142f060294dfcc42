import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;
import workbook.kit.Rows;

Literal<Long> at(LocalDateTime time) {
  return Expressions.micros(org.apache.iceberg.util.DateTimeUtil.microsFromTimestamp(time));
}

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  return Rows.read(IcebergGenerics.read(table).
      where(Expressions.greaterThanOrEqual("ordered_at", at(from))).
      where(Expressions.lessThan("ordered_at", at(until))).
      build()).size();
}
