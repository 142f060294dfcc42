// diagnosis: changed-properties
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  table.updateProperties().set("commit.retry.num-retries", "10").commit();
  AppendFiles append = table.newAppend();
  files.forEach(append::appendFile);
  append.commit();
}
