// diagnosis: lost-rows
// Model-labelled: an old equality delete then applies to an order that came again after it.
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
        dataSequenceNumber(1);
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
