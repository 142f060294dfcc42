// diagnosis: whole-files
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
  TableScan scan = table.newScan().filter(between(from, until));

  long count = 0;
  try (var tasks = scan.planFiles()) {
    for (FileScanTask task : tasks) {
      count += task.file().recordCount();
    }
  }
  return count;
}
