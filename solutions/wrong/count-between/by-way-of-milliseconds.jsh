// diagnosis: rounded-time
// Model-labelled: The unit is right, but the microseconds are cut off.
import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

long micros(LocalDateTime time) {
  return time.toInstant(ZoneOffset.UTC).toEpochMilli() * 1000;
}

Expression between(LocalDateTime from, LocalDateTime until) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", micros(from)),
      Expressions.lessThan("ordered_at", micros(until)));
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
