// diagnosis: wrong-unit
import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

Expression between(LocalDateTime from, LocalDateTime until) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", from.toInstant(ZoneOffset.UTC).toEpochMilli()),
      Expressions.lessThan("ordered_at", until.toInstant(ZoneOffset.UTC).toEpochMilli()));
}

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  long count = 0;
  try (var rows = IcebergGenerics.read(table).where(between(from, until)).build()) {
    for (Record row : rows) {
      count++;
    }
  }
  return count;
}
