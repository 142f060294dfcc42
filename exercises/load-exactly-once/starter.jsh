// = Mend a loader that counts orders twice
//
// `loadFiles` adds a night's data files, which are already written, to a busy table. After some
// nights the totals are too high. After others, files are missing although the job reported no
// error. Mend it.
//
// * All the files get in exactly once, and in one commit. A night may have none, and the table may
// be empty.
// * The tills can overtake you up to five times in a row, and the files must get in all the same.
// Keep all that the table had and all that the tills committed.
// * The table's owners allow just one automatic retry. Leave its properties as they are.
// * If you lose more often you may give up. Then none of the files may be in the table, they must
// still be on disk, and an exception must reach the caller.
// * A commit that fails in any other way than a lost race may have gone through. You may give up
// then too, with an exception, and with the files on disk.

import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  for (int run = 1; run <= 3; run++) {
    try {
      for (DataFile file : files) {
        table.newAppend().appendFile(file).commit();
      }
      return;
    } catch (CommitFailedException e) {
      System.out.println("The table is busy. Trying again.");
    }
  }
}
