// diagnosis: missed-loss
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

List<String> lostCommits(Table table, List<DataFile> files) {
  List<String> lost = new ArrayList<>();
  for (DataFile file : files) {
    try {
      table.newAppend().appendFile(file).commit();
      table.refresh();
      if (Rows.files(table).stream().noneMatch(f -> f.location().equals(file.location()))) {
        lost.add(file.location());
      }
    } catch (CommitFailedException e) {
      // Not acknowledged.
    }
  }
  return lost;
}
