// = Which files does the table need?
//
// A table's folder holds more than its current state: old metadata, files that were taken out, and
// files that were never committed. Find the ones that count by walking down from the pointer, as a
// reader does.
//
// Return the full locations of the current metadata file, the current snapshot's manifest list,
// every manifest in that list, and every data file of that snapshot. Return nothing else, commit
// nothing, and leave no file open. A table that has no current snapshot needs only its metadata
// file. All manifests here list data files: the other kind comes in lesson 19.

import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import workbook.kit.*;

Set<String> filesInUse(Table table) throws IOException {
  throw new UnsupportedOperationException("Write your answer here");
}
