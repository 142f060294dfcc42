// diagnosis: deleted-rows
// Model-labelled: A file's record count includes the rows that were deleted.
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
  boolean wholeFiles = true;
  try (var tasks = table.newScan().filter(between(from, until)).planFiles()) {
    for (FileScanTask task : tasks) {
      count += task.file().recordCount();
      wholeFiles &= task.residual().op() == Expression.Operation.TRUE;
    }
  }
  if (wholeFiles) {
    return count;
  }
  count = 0;
  try (var rows = IcebergGenerics.read(table).where(between(from, until)).build()) {
    for (Record row : rows) {
      count++;
    }
  }
  return count;
}
