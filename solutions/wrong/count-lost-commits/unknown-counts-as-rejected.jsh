// diagnosis: hid-outage
// Model-labelled: it hides a commit whose outcome is unknown.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> acknowledged = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
      acknowledged.add(file.location());
    } catch (CommitFailedException | CommitStateUnknownException e) {
      continue;
    }
  }
  table.refresh();
  Rows.files(table).forEach(file -> acknowledged.remove(file.location()));
  return acknowledged;
}
