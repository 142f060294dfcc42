// diagnosis: orders-back
// Model-labelled: after a lost request it commits its old copy, validated from the newest snapshot.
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
    // The delete files stay: other kiosks may need them.
    try (var tasks = table.newScan().filter(kiosk).planFiles()) {
      tasks.forEach(task -> rewrite.deleteFile(task.file()));
    }
    var rows = Rows.read(IcebergGenerics.read(table).where(kiosk).build());
    DataFile copy = Rows.write(table, "compacted", rows);
    rewrite.addFile(copy);
    try {
      rewrite.commit();
      return;
    } catch (CommitStateUnknownException e) {
      table.refresh();
      if (Rows.files(table).stream().noneMatch(file -> file.location().equals(copy.location()))) {
        RewriteFiles again = table.newRewrite().
            validateFromSnapshot(table.currentSnapshot().snapshotId());
        try (var tasks = table.newScan().useSnapshot(read.snapshotId()).filter(kiosk).planFiles()) {
          tasks.forEach(task -> again.deleteFile(task.file()));
        }
        again.addFile(copy).commit();
      }
      return;
    } catch (ValidationException e) {
      if (attempt == 3) {
        throw e;
      }
    }
  }
}
