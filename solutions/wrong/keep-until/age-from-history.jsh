// diagnosis: goes-too-soon
// Model-labelled: takes the time of the snapshot from its last entry in table.history(); after a rollback to that snapshot the entry is later than the snapshot, and the tag expires too soon.
import java.time.Instant;
import org.apache.iceberg.*;

void keepUntil(Table table, String tag, long snapshotId, Instant until) {
  table.refresh();
  SnapshotRef old = table.refs().get(tag);
  if (old != null && old.snapshotId() != snapshotId) {
    throw new IllegalArgumentException(tag + " is on another snapshot");
  }
  long since = table.snapshot(snapshotId).timestampMillis();
  for (HistoryEntry entry : table.history()) {
    if (entry.snapshotId() == snapshotId) since = entry.timestampMillis();
  }
  long age = until.toEpochMilli() - since + 1;
  ManageSnapshots manage = table.manageSnapshots();
  if (old == null) manage.createTag(tag, snapshotId);
  manage.setMaxRefAgeMs(tag, age).commit();
}
