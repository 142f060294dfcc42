// = The count that is always the same
//
// `countBetween` should count the orders whose `ordered_at` is at or after `from`, and before
// `until`. Whatever times you give it, it returns the same number. There is more than one fault, and
// each hides the next. Mend them all.
//
// Times are exact to the microsecond, and `from` is never after `until`. The handle is up to date.
// The table may be empty, and each file may or may not be partitioned. A row that is marked as
// deleted stays in its file, and does not count.
//
// Open no data file that planning can rule out: such files may be in an archive, where reading
// fails. Leave the table as it is, and no file open.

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
  TableScan scan = table.newScan();
  scan.filter(between(from, until));

  long count = 0;
  try (var tasks = scan.planFiles()) {
    for (FileScanTask task : tasks) {
      count += task.file().recordCount();
    }
  }
  return count;
}
