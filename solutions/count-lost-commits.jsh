import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> acknowledged = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
      acknowledged.add(file.location());
    } catch (CommitFailedException e) {
      // The catalog said no, so it promised nothing.
    }
  }
  // Only now, as a commit that was there a moment ago can still be overwritten.
  table.refresh();
  Rows.files(table).forEach(file -> acknowledged.remove(file.location()));
  return acknowledged;
}
