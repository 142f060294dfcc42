// diagnosis: other-columns
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) {
  int at = table.schema().columns().indexOf(table.schema().findField("amount_cents"));
  var rows = Rows.read(IcebergGenerics.read(table).useSnapshot(snapshotId).build());
  return rows.stream().mapToLong(row -> (Long) row.get(at)).sum();
}
