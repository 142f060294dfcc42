// = Repair a table that was loaded twice
//
// A loader named its batches under `batch-id` in the snapshot's summary, and then retried blindly.
// Some batches are now in the table two or three times. Each attempt wrote data files of its own,
// one or several, and nobody has removed or rewritten them. No snapshot has been expired, and your
// handle is up to date when the call begins.
//
// Repair the table: keep the *earliest* copy of each batch, and take the later ones out. A load
// that was rolled back is no copy. Commits without a `batch-id` are other jobs' work, and stay,
// even if their rows look alike.
//
// Readers must see the whole repair at once, so make one commit, or none if no batch is repeated.
// All earlier snapshots must stay readable. If another job appends while you work, keep its rows
// too, or commit nothing and throw.

import org.apache.iceberg.*;
import org.apache.iceberg.util.SnapshotUtil;

void undoRepeats(Table table) {
  throw new UnsupportedOperationException("Write your answer here");
}
