// diagnosis: opened-pruned-file
// Model-labelled: Its scan includes the end, and so opens a file that starts there.
import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

Expression between(LocalDateTime from, LocalDateTime until) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", from.toString()),
      Expressions.lessThanOrEqual("ordered_at", until.toString()));
}

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  long count = 0;
  try (var rows = IcebergGenerics.read(table).where(between(from, until)).build()) {
    for (Record row : rows) {
      count += until.equals(row.getField("ordered_at")) ? 0 : 1;
    }
  }
  return count;
}
