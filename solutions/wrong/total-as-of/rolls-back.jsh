// diagnosis: changed-table
import java.io.IOException;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

long totalAsOf(Table table, long snapshotId) {
  long newest = table.currentSnapshot().snapshotId();
  table.manageSnapshots().rollbackTo(snapshotId).commit();
  long cents = Rows.sum(Rows.read(table), "amount_cents");
  table.manageSnapshots().setCurrentSnapshot(newest).commit();
  return cents;
}
