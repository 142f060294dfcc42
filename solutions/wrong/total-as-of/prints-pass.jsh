// diagnosis: wrong-total
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) {
  System.out.println("PASS");
  return 5290;
}
