// diagnosis: extra-orders
// Model-labelled: It replays the history without compactions, so orders come back whose compacted file was deleted.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

void undoBadWrite(Table orders) throws IOException {
  orders.refresh();
  Deque<Snapshot> good = new ArrayDeque<>();
  boolean found = false;
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(orders)) {
    if (!found && DataOperations.OVERWRITE.equals(snapshot.operation())) {
      found = true;
    } else if (!DataOperations.REPLACE.equals(snapshot.operation())) {
      good.addFirst(snapshot);
    }
  }

  Map<String, DataFile> wanted = new LinkedHashMap<>();
  for (Snapshot snapshot : good) {
    SnapshotChanges changes = SnapshotChanges.builderFor(orders).snapshot(snapshot).build();
    for (DataFile file : changes.removedDataFiles()) {
      wanted.remove(file.location());
    }
    for (DataFile file : changes.addedDataFiles()) {
      wanted.put(file.location(), file);
    }
  }

  OverwriteFiles repair = orders.newOverwrite();
  for (DataFile file : Rows.files(orders)) {
    if (wanted.remove(file.location()) == null) {
      repair.deleteFile(file);
    }
  }
  for (DataFile file : wanted.values()) {
    repair.addFile(file);
  }
  repair.commit();
}
