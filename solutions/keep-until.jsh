import java.time.Duration;
import java.time.Instant;
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void keepUntil(Table table, String tag, long snapshotId, Instant until) {
  ManageSnapshots change = table.manageSnapshots();
  Snapshot tagged = table.snapshot(tag);
  if (tagged == null) {
    change.createTag(tag, snapshotId);
  } else if (tagged.snapshotId() != snapshotId) {
    throw new IllegalArgumentException(tag + " already names snapshot " + tagged.snapshotId());
  }
  // A ref's age counts from its snapshot's commit, and not from today.
  long ageMs = until.toEpochMilli() - table.snapshot(snapshotId).timestampMillis();
  change.setMaxRefAgeMs(tag, ageMs).commit();
}
