// = Mend a probe that accuses the wrong commits
//
// This probe is to find the commits that a catalog acknowledged and then lost. It reports losses on
// a sound catalog, and misses those of a faulty one. Mend it.
//
// Append each file in a commit of its own, in the order given, and try each only once. Return the
// locations of the files whose commit was acknowledged and which the table does not have at the end,
// in any order. A commit that is rejected with `CommitFailedException` is not lost: go on with the
// next file. Any other exception means that nothing was measured, and must reach the caller.
//
// The files are new, and all different. Other writers use the table too, and a commit can vanish some
// time after it returned. Only report: do not put a lost file back, or remove anything.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> lost = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
    } catch (RuntimeException e) {
      lost.add(file.location());
    }
  }
  return lost;
}
