// diagnosis: doubled
// Model-labelled: a till that commits right after the load makes it look as if the load had failed.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;

void loadFiles(Table table, List<DataFile> files) {
  for (int run = 1; run <= 3; run++) {
    String mark = UUID.randomUUID().toString();
    AppendFiles append = table.newAppend().set("load", mark);
    files.forEach(append::appendFile);
    try {
      append.commit();
    } catch (CommitFailedException e) {
      continue;
    }
    if (mark.equals(table.currentSnapshot().summary().get("load"))) return;
  }
  throw new IllegalStateException("The table is too busy");
}
