// diagnosis: gave-up-early
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  AppendFiles append = table.newAppend();
  files.forEach(append::appendFile);
  append.commit();
}
