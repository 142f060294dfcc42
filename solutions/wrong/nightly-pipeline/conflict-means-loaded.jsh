// diagnosis: conflict-taken-for-load
// Model-labelled: it takes a refusal as proof that the batch is loaded, though validation goes by a file's bounds.
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void retrying(Runnable step) {
  for (int attempt = 1; ; attempt++) {
    try {
      step.run();
      return;
    } catch (CommitFailedException | CommitStateUnknownException | ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}

void load(Table table, String batch, List<Record> rows) {
  table.refresh();
  var named = Expressions.equal("batch", batch);
  if (!Rows.read(IcebergGenerics.read(table).where(named).build()).isEmpty()) return;
  long read = table.currentSnapshot().snapshotId();
  Transaction tx = table.newTransaction();
  var missing = rows.get(0).struct().fields().stream().
      filter(field -> tx.table().schema().findField(field.name()) == null).toList();
  if (!missing.isEmpty()) {
    UpdateSchema update = tx.updateSchema();
    missing.forEach(field -> update.addColumn(field.name(), field.type()));
    update.commit();
  }
  DataFile file = Rows.write(tx.table(), "load-" + UUID.randomUUID(), rows);
  try {
    tx.newOverwrite().addFile(file).validateFromSnapshot(read).
        conflictDetectionFilter(named).validateNoConflictingData().commit();
    tx.commitTransaction();
  } catch (ValidationException e) {
    // Another copy of the job got there first.
    table.io().deleteFile(file.location());
  }
}

void compact(Table table) {
  table.refresh();
  List<DataFile> files = Rows.files(table);
  if (files.size() <= 3) return;
  Snapshot read = table.currentSnapshot();
  List<Record> all = Rows.read(table);
  RewriteFiles rewrite = table.newRewrite().
      validateFromSnapshot(read.snapshotId()).dataSequenceNumber(read.sequenceNumber());
  for (DataFile file : files) rewrite.deleteFile(file);
  for (DataFile file : Rows.writeAll(table, "merged-" + UUID.randomUUID(), all)) rewrite.addFile(file);
  rewrite.commit();
}

void runNight(Table table, String batch, List<Record> rows, long keepSinceMillis)
    throws IOException {
  for (Record row : rows) {
    if (row.getField("amount_cents") instanceof Number cents && cents.longValue() <= 0) {
      throw new IllegalArgumentException("Bad amount in " + row);
    }
  }
  retrying(() -> load(table, batch, rows));
  retrying(() -> compact(table));
  retrying(() -> table.expireSnapshots().expireOlderThan(keepSinceMillis).retainLast(1).commit());
}
