// = The tag that went too soon
//
// This method should keep a snapshot for the auditors until a given time in the future. They asked for
// last year's closing snapshot for one more month, and the next morning it was gone. Mend it.
//
// * Tag the snapshot, so that expiry removes the tag after `until`, and not before. Up to a day later
// is fine.
// * The tag must never be in the table without that retention, not even between two commits: the table
// may have a short default for its refs, and an expiry can run at any moment.
// * The auditors often change the date. If the tag is on this snapshot already, give it the new one.
// * If the tag is on another snapshot, throw an `IllegalArgumentException`, and change nothing.
//
// Leave the other refs, the snapshots and the table's properties as they are. No branch has the tag's
// name, and the tag is neither moved nor removed while you work. If your commit loses a race, you may
// let `CommitFailedException` out.

import java.time.Duration;
import java.time.Instant;
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void keepUntil(Table table, String tag, long snapshotId, Instant until) {
  table.manageSnapshots().createTag(tag, snapshotId).commit();
  long ageMs = Duration.between(Instant.now(), until).toMillis();
  table.manageSnapshots().setMaxRefAgeMs(tag, ageMs).commit();
}
