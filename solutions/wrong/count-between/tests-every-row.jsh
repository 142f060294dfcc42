// diagnosis: opened-pruned-file
import java.io.IOException;
import java.time.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.*;

long countBetween(Table table, LocalDateTime from, LocalDateTime until) throws IOException {
  long count = 0;
  try (var rows = IcebergGenerics.read(table).build()) {
    for (Record row : rows) {
      var time = (LocalDateTime) row.getField("ordered_at");
      count += !time.isBefore(from) && time.isBefore(until) ? 1 : 0;
    }
  }
  return count;
}
