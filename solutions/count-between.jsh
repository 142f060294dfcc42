import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

Expression between(LocalDateTime from, LocalDateTime until) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", from.toString()),
      Expressions.lessThan("ordered_at", until.toString()));
}

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  long count = 0;
  // A planned file can hold rows outside the range, so the rows have to be read and tested.
  try (var rows = IcebergGenerics.read(table).where(between(from, until)).build()) {
    for (Record row : rows) {
      count++;
    }
  }
  return count;
}
