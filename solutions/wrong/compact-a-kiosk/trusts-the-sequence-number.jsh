// diagnosis: gave-up
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void compactKiosk(Table table, int storeId) throws IOException {
  var kiosk = Expressions.equal("store_id", storeId);
  RewriteFiles rewrite = table.newRewrite().
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      dataSequenceNumber(table.currentSnapshot().sequenceNumber());
  try (var tasks = table.newScan().filter(kiosk).planFiles()) {
    tasks.forEach(task -> rewrite.deleteFile(task.file()));
  }
  var rows = Rows.read(IcebergGenerics.read(table).where(kiosk).build());
  rewrite.addFile(Rows.write(table, "compacted", rows)).commit();
}
