// diagnosis: lost-rows
// Model-labelled: its copy has an older sequence number than its rows, so a rival's upsert deletes its own new row.
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void compactKiosk(Table table, int storeId) throws IOException {
  var kiosk = Expressions.equal("store_id", storeId);
  for (int attempt = 1; ; attempt++) {
    Snapshot read = table.currentSnapshot();
    table.refresh();
    RewriteFiles rewrite = table.newRewrite().
        validateFromSnapshot(read.snapshotId()).
        dataSequenceNumber(read.sequenceNumber());
    // The delete files stay: other kiosks may need them.
    try (var tasks = table.newScan().filter(kiosk).planFiles()) {
      tasks.forEach(task -> rewrite.deleteFile(task.file()));
    }
    var rows = Rows.read(IcebergGenerics.read(table).where(kiosk).build());
    rewrite.addFile(Rows.write(table, "compacted", rows));
    try {
      rewrite.commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}
