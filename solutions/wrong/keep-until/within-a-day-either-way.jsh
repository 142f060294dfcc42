// diagnosis: goes-too-soon
// Model-labelled: skips the commit when the retention of the tag is within a day of the wanted one, in either direction; when the auditors move the date some hours later, the tag goes before until.
import java.time.Duration;
import java.time.Instant;
import org.apache.iceberg.*;

void keepUntil(Table table, String tag, long snapshotId, Instant until) {
  table.refresh();
  SnapshotRef old = table.refs().get(tag);
  if (old != null && old.snapshotId() != snapshotId) {
    throw new IllegalArgumentException(tag + " is on another snapshot");
  }
  long age = until.toEpochMilli() - table.snapshot(snapshotId).timestampMillis() + 1;
  if (old != null && old.maxRefAgeMs() != null &&
      Math.abs(old.maxRefAgeMs() - age) < Duration.ofDays(1).toMillis()) {
    return;
  }
  ManageSnapshots manage = table.manageSnapshots();
  if (old == null) manage.createTag(tag, snapshotId);
  manage.setMaxRefAgeMs(tag, age).commit();
}
