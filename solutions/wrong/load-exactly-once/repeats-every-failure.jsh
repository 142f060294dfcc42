// diagnosis: repeated-unknown
// Model-labelled: it also repeats a commit whose reply was lost, which doubles the files.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  for (int run = 1; ; run++) {
    AppendFiles append = table.newAppend();
    files.forEach(append::appendFile);
    try {
      append.commit();
      return;
    } catch (RuntimeException e) {
      if (run == 3) throw e;
    }
  }
}
