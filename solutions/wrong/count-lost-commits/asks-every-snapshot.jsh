// diagnosis: missed-loss
// Model-labelled: it finds a file in a snapshot that was rolled back.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> acknowledged = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
      acknowledged.add(file.location());
    } catch (CommitFailedException e) {
    }
  }
  table.refresh();
  for (Snapshot snapshot : table.snapshots()) {
    SnapshotChanges.builderFor(table).snapshot(snapshot).build().addedDataFiles().
        forEach(file -> acknowledged.remove(file.location()));
  }
  return acknowledged;
}
