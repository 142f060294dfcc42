// diagnosis: no-tag
// Model-labelled: it returns normally when an expiry has won the race.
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
  long ageMs = until.toEpochMilli() - table.snapshot(snapshotId).timestampMillis();
  try {
    change.setMaxRefAgeMs(tag, ageMs).commit();
  } catch (org.apache.iceberg.exceptions.CommitFailedException e) {
    System.out.println("Somebody else was first");
  }
}
