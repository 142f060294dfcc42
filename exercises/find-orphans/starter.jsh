// = Find what the dead writers left
//
// Writers of this table have crashed at every step of a commit. Return the locations of the files
// that a clean-up may remove: each file in the table's folder, at any depth, that is not reachable,
// and that was created before `olderThanMillis`. Spell them as the storage's listing does.
//
// Name no file that the table has a use for now, however old your handle is. That includes its
// earlier metadata files, which are all in its log, and all that any snapshot needs, even one that
// was rolled back. One that was expired needs nothing. The table has no kinds of file beyond those of
// the lesson, and it may have no snapshot yet. Other tables lie beside it, and the storage matches a
// prefix as text, as S3 does.
//
// This is a dry run: delete nothing, and commit nothing. Close what you open.

import org.apache.iceberg.*;
import org.apache.iceberg.io.*;

Set<String> findOrphans(Table table, long olderThanMillis) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
