import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

// Loads and compacts in one swap, and starts again if any snapshot at all has come in between.
void runNight(Table table, String batch, List<Record> rows, long keepSinceMillis) {
  for (Record row : rows) {
    if ((Long) row.getField("amount_cents") < 1) {
      throw new IllegalArgumentException("Bad amount in " + row);
    }
  }
  repeat(() -> loadAndCompact(table, batch, rows));
  repeat(() -> table.expireSnapshots().expireOlderThan(keepSinceMillis).retainLast(1).commit());
}

void repeat(Runnable step) {
  RuntimeException last = null;
  for (int attempt = 0; attempt < 5; attempt++) {
    try {
      step.run();
      return;
    } catch (RuntimeException e) {
      last = e;
    }
  }
  throw last;
}

void loadAndCompact(Table table, String batch, List<Record> rows) {
  table.refresh();
  long read = table.currentSnapshot().snapshotId();
  List<Record> all = new ArrayList<>(Rows.read(table));
  List<DataFile> files = new ArrayList<>(Rows.files(table));
  Transaction night = table.newTransaction();

  if (all.stream().noneMatch(row -> batch.equals(row.getField("batch")))) {
    rows.get(0).struct().fields().stream().
        filter(column -> table.schema().findField(column.name()) == null).
        forEach(column -> night.updateSchema().addColumn(column.name(), column.type()).commit());
    DataFile file = Rows.write(night.table(), batch, rows);
    night.newAppend().appendFile(file).
        validateWith(ancestors -> ancestors.iterator().next().snapshotId() == read).
        commit();
    files.add(file);
    all.addAll(rows);
  }
  if (files.size() > 3) {
    RewriteFiles rewrite = night.newRewrite().validateFromSnapshot(read);
    files.forEach(rewrite::deleteFile);
    rewrite.addFile(Rows.write(night.table(), "merged", all)).commit();
  }
  night.commitTransaction();
}
