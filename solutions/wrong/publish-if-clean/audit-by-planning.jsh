// diagnosis: refused-clean-rows
// Model-labelled: audits by planning a filtered scan and reads no rows; a clean file without bounds for amount_cents (Avro, or metrics off) cannot be ruled out, so a clean branch is refused.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;

List<DataFile> filesAt(Table table, long snapshotId) {
  List<DataFile> files = new ArrayList<>();
  try (var tasks = table.newScan().useSnapshot(snapshotId).includeColumnStats().planFiles()) {
    tasks.forEach(task -> files.add(task.file().copy()));
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
  return files;
}

List<DataFile> loaded(Table table, long head) {
  Set<String> inMain = new HashSet<>();
  filesAt(table, table.currentSnapshot().snapshotId()).forEach(f -> inMain.add(f.location()));
  return filesAt(table, head).stream().filter(f -> !inMain.contains(f.location())).toList();
}

boolean publishIfClean(Table table, String branch) {
  table.refresh();
  long head = table.snapshot(branch).snapshotId();
  try (var tasks = table.newScan().useSnapshot(head).
      filter(Expressions.greaterThan("amount_cents", 5000L)).planFiles()) {
    if (tasks.iterator().hasNext()) return false;
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
  List<DataFile> load = loaded(table, head);
  for (int attempt = 1; ; attempt++) {
    try {
      table.refresh();
      Transaction tx = table.newTransaction();
      if (!load.isEmpty()) {
        AppendFiles append = tx.newAppend();
        load.forEach(append::appendFile);
        append.commit();
      }
      tx.manageSnapshots().removeBranch(branch).commit();
      tx.commitTransaction();
      return true;
    } catch (CommitFailedException e) {
      if (attempt == 8) throw e;
    }
  }
}
