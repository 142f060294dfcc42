// = Rescue a table that nobody has tidied
//
// This table has been overwritten, raced on and crashed on for a long time, and most of its folder
// is waste. Get the space back.
//
// * Expire the snapshots from before `snapshotsBefore`. But keep the last `keepLast` of `main`, and
// any that a tag or a branch names. Other branches may keep their last `keepLast` too.
// * The table is to keep its current metadata file and at most three earlier ones: when you return,
// and after later commits by others.
// * Delete every file in the table's folder that it then has no use for, if it was created before
// `filesBefore`. An earlier metadata file is in use only if the current one's log has it.
//
// Both times are in milliseconds. The table may have delete files and statistics files, and your
// handle may be old. Other tables lie beside it, and the storage matches a prefix as text, as S3
// does. Close what you open.
//
// Writers are at work, and what they have written since `filesBefore` they may yet commit. If the
// catalog fails or its reply is lost, you may let the exception out. Whatever happens, every snapshot
// that remains must read as it did.

import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

void reclaim(Table table, long snapshotsBefore, int keepLast, long filesBefore) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
