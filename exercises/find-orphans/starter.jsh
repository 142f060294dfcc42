// = Find what the dead writers left
//
// Writers of this table have crashed at every step of a commit. Return the locations of the files
// that a clean-up may remove: each file under the table's location that is not reachable, and that
// was created before `olderThanMillis`. Spell them as the storage's listing does.
//
// Name no file that the table still has a use for. That includes its earlier metadata files, and
// all that any snapshot needs, even one that was rolled back. The table has no kinds of file beyond
// those of the lesson, and it may have no snapshot yet.
//
// This is a dry run: delete nothing, and commit nothing.

import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

Set<String> findOrphans(Table table, long olderThanMillis) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
