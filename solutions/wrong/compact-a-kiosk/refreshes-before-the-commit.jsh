// diagnosis: orders-back
// Model-labelled: it validates from a snapshot newer than its copy, so a delete in between comes undone.
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void compactKiosk(Table table, int storeId) throws IOException {
  var kiosk = Expressions.equal("store_id", storeId);
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    Snapshot read = table.currentSnapshot();
    RewriteFiles rewrite = table.newRewrite().
        validateFromSnapshot(read.snapshotId()).
        dataSequenceNumber(read.sequenceNumber());
    try (var tasks = table.newScan().filter(kiosk).planFiles()) {
      tasks.forEach(task -> rewrite.deleteFile(task.file()));
    }
    var rows = Rows.read(IcebergGenerics.read(table).where(kiosk).build());
    rewrite.addFile(Rows.write(table, "compacted", rows));
    try {
      table.refresh();
      rewrite.validateFromSnapshot(table.currentSnapshot().snapshotId()).commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}
