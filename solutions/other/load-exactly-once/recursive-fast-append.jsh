import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void load(Table table, List<DataFile> files, int runsLeft) throws IOException {
  table.refresh();
  try {
    files.stream().reduce(table.newFastAppend(), AppendFiles::appendFile, (a, b) -> a).
        commit();
  } catch (CommitFailedException e) {
    if (runsLeft == 0) {
      throw new IOException("The table is too busy", e);
    }
    load(table, files, runsLeft - 1);
  }
}

void loadFiles(Table table, List<DataFile> files) throws IOException {
  load(table, files, 4);
}
