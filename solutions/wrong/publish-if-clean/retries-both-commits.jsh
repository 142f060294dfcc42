// diagnosis: doubled-rows
// Model-labelled: when the removal of the branch loses, it appends the files again.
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
      AppendFiles append = table.newAppend();
      for (long id : oldestFirst) {
        SnapshotChanges.builderFor(table).snapshot(table.snapshot(id)).build().
            addedDataFiles().forEach(append::appendFile);
      }
      append.commit();
      table.manageSnapshots().removeBranch(branch).commit();
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
