import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

boolean publishIfClean(Table table, String branch) throws IOException {
  long head = table.snapshot(branch).snapshotId();
  for (Record row : Rows.read(IcebergGenerics.read(table).useSnapshot(head).build())) {
    if ((Long) row.getField("amount_cents") > 5000) {
      return false;
    }
  }
  var published = new HashSet<String>();
  Rows.files(table).forEach(file -> published.add(file.location()));
  AppendFiles append = table.newAppend();
  try (var tasks = table.newScan().useRef(branch).includeColumnStats().planFiles()) {
    for (FileScanTask task : tasks) {
      if (!published.contains(task.file().location())) {
        append.appendFile(task.file());
      }
    }
  }
  append.commit();

  for (int attempt = 1; ; attempt++) {
    try {
      table.manageSnapshots().removeBranch(branch).commit();
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 5) {
        throw e;
      }
    }
  }
}
