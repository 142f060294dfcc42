// diagnosis: swallowed
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  for (int run = 1; run <= 3; run++) {
    try {
      AppendFiles append = table.newAppend();
      files.forEach(append::appendFile);
      append.commit();
      return;
    } catch (CommitFailedException e) {
      System.out.println("The table is busy. Trying again.");
    }
  }
}
