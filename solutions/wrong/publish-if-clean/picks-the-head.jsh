// diagnosis: missing-rows
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

boolean publishIfClean(Table table, String branch) {
  Snapshot head = table.snapshot(branch);
  var suspects = IcebergGenerics.read(table).
      useSnapshot(head.snapshotId()).
      where(Expressions.greaterThan("amount_cents", 5000L));
  if (!Rows.read(suspects.build()).isEmpty()) {
    return false;
  }

  for (int attempt = 1; ; attempt++) {
    try {
      table.manageSnapshots().cherrypick(head.snapshotId()).removeBranch(branch).commit();
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
