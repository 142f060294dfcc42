// diagnosis: lost-rival
// Model-labelled: a sale between its look at main and its replaceBranch is lost.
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

  List<Long> onMain = SnapshotUtil.currentAncestorIds(table);
  var oldestFirst = new ArrayDeque<Long>();
  for (long id = head.snapshotId(); !onMain.contains(id); id = table.snapshot(id).parentId()) {
    oldestFirst.addFirst(id);
  }

  for (int attempt = 1; ; attempt++) {
    try {
      table.refresh();
      long main = table.currentSnapshot().snapshotId();
      ManageSnapshots publish = table.manageSnapshots();
      if (SnapshotUtil.isAncestorOf(table, head.snapshotId(), main)) {
        publish.replaceBranch("main", branch);
      } else {
        oldestFirst.forEach(publish::cherrypick);
      }
      publish.removeBranch(branch).commit();
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
