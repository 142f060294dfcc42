// diagnosis: missed-loss
// Model-labelled: after a rejected last commit, its handle still shows the files that were lost.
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
    }
  }
  Rows.files(table).forEach(file -> acknowledged.remove(file.location()));
  return acknowledged;
}
