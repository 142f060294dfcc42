import java.time.Duration;
import java.time.Instant;
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void keepUntil(Table table, String tag, long snapshotId, Instant until) {
  SnapshotRef old = table.refs().get(tag);
  if (old != null && old.snapshotId() != snapshotId) {
    throw new IllegalArgumentException("The tag is taken: " + tag);
  }
  Instant committed = Instant.ofEpochMilli(table.snapshot(snapshotId).timestampMillis());
  Duration age = Duration.ofHours(Duration.between(committed, until).toHours() + 1);
  ManageSnapshots change = table.manageSnapshots();
  if (old != null) {
    change.removeTag(tag);
  }
  change.createTag(tag, snapshotId).setMaxRefAgeMs(tag, age.toMillis()).commit();
}
