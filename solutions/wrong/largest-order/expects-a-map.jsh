// diagnosis: null-bounds
// Model-labelled: A file without any bounds has no map of them.
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.iceberg.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.*;

long largestOrder(Table table, int storeId) throws IOException {
  Types.NestedField amount = table.schema().findField("amount_cents");
  TableScan scan = table.newScan().
      filter(Expressions.equal("store_id", storeId)).
      includeColumnStats();

  long largest = 0;
  try (var tasks = scan.planFiles()) {
    for (FileScanTask task : tasks) {
      var bounds = task.file().upperBounds();
      ByteBuffer bound = bounds.get(amount.fieldId());
      if (bound == null) {
        throw new IllegalStateException("No bounds in " + task.file().location());
      }
      largest = Math.max(largest, Conversions.<Long>fromByteBuffer(amount.type(), bound));
    }
  }
  return largest;
}
