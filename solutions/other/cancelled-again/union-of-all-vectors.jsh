import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

boolean repaired(Table table) throws IOException {
  var loader = new BaseDeleteLoader(file -> table.io().newInputFile(file));
  var ever = new HashMap<String, Set<Long>>();
  var now = new HashMap<String, PositionDeleteIndex>();
  for (Snapshot snapshot : table.snapshots()) {
    try (var tasks = table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
      for (FileScanTask task : tasks) {
        if (task.deletes().isEmpty()) continue;
        String file = task.file().location();
        now.put(file, loader.loadPositionDeletes(task.deletes(), file));
        now.get(file).forEach(ever.computeIfAbsent(file, unused -> new HashSet<>())::add);
      }
    }
  }
  ever.forEach((file, positions) -> positions.removeIf(pos -> now.get(file).isDeleted(pos)));
  if (ever.values().stream().allMatch(Set::isEmpty)) return true;

  var writer = new BaseDVFileWriter(
      OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(), now::get);
  try (writer) {
    ever.forEach((file, positions) ->
        positions.forEach(pos -> writer.delete(file, pos, table.spec(), null)));
  }
  RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
  writer.result().deleteFiles().forEach(delta::addDeletes);
  writer.result().rewrittenDeleteFiles().forEach(delta::removeDeletes);
  try {
    delta.commit();
    return true;
  } catch (ValidationException e) {
    return false;
  }
}

void cancelAgain(Table table) throws IOException {
  while (!repaired(table)) table.refresh();
}
