// diagnosis: deleted-committed-file
// Model-labelled: it deletes its copy after an error that does not say whether the commit went through.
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
    DataFile copy = Rows.write(table, "compacted", rows);
    rewrite.addFile(copy);
    try {
      rewrite.commit();
      return;
    } catch (CommitStateUnknownException e) {
      throw e;
    } catch (RuntimeException e) {
      table.io().deleteFile(copy.location());
      if (attempt == 3) {
        throw e;
      }
    }
  }
}
