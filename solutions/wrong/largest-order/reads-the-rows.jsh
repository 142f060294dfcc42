// diagnosis: opened-file
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.iceberg.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.*;

long largestOrder(Table table, int storeId) throws IOException {
  long largest = 0;
  try (var rows = org.apache.iceberg.data.IcebergGenerics.read(table).
      where(Expressions.equal("store_id", storeId)).build()) {
    for (var row : rows) {
      largest = Math.max(largest, (Long) row.getField("amount_cents"));
    }
  }
  return largest;
}
