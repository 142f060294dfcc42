// diagnosis: hid-outage
// Model-labelled: takes every CleanableFailure for a rejection, and so hides a ValidationException.
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> acknowledged = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
      acknowledged.add(file.location());
    } catch (RuntimeException e) {
      if (!(e instanceof CleanableFailure)) throw e;
    }
  }
  table.refresh();
  acknowledged.removeAll(Rows.files(table).stream().map(DataFile::location).toList());
  return acknowledged;
}
