// diagnosis: deleted-rows
// Model-labelled: A delete file's count is not the number of rows that it removes.
import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

Expression between(LocalDateTime from, LocalDateTime until) {
  return Expressions.and(
      Expressions.greaterThanOrEqual("ordered_at", org.apache.iceberg.util.DateTimeUtil.microsFromTimestamp(from)),
      Expressions.lessThan("ordered_at", org.apache.iceberg.util.DateTimeUtil.microsFromTimestamp(until)));
}

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  if (!from.isBefore(until)) {
    return 0;
  }
  Expression filter = between(from, until);
  boolean whole = true;
  long count = 0;
  try (var tasks = table.newScan().filter(filter).planFiles()) {
    for (FileScanTask task : tasks) {
      whole &= task.residual().op() == Expression.Operation.TRUE;
      count += task.file().recordCount();
      for (DeleteFile deletes : task.deletes()) {
        count -= deletes.recordCount();
      }
    }
  }
  if (whole) {
    return count;
  }
  count = 0;
  try (var rows = IcebergGenerics.read(table).where(filter).build()) {
    for (Record row : rows) {
      count++;
    }
  }
  return count;
}
