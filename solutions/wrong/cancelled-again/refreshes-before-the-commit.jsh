// diagnosis: two-vectors
// Model-labelled: it validates from a snapshot newer than the vectors that it merged, and so misses a rival's.
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

PositionDeleteIndex deletedSoFar(Table table, String dataFile) {
  var files = new ArrayList<DeleteFile>();
  try (var tasks = table.newScan().planFiles()) {
    for (FileScanTask task : tasks) {
      if (task.file().location().equals(dataFile)) files.addAll(task.deletes());
    }
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
  var loader = new BaseDeleteLoader(file -> table.io().newInputFile(file));
  return files.isEmpty() ? null : loader.loadPositionDeletes(files, dataFile);
}

Set<Object> everCancelled(Table table) {
  var placed = new HashSet<Object>();
  var cancelled = new HashSet<Object>();
  for (Snapshot snapshot : table.snapshots()) {
    var live = new HashSet<Object>();
    Rows.read(IcebergGenerics.read(table).useSnapshot(snapshot.snapshotId()).build()).
        forEach(row -> live.add(row.getField("order_id")));
    placed.addAll(live);
    placed.stream().filter(id -> !live.contains(id)).forEach(cancelled::add);
  }
  return cancelled;
}

void cancelAgain(Table table) throws IOException {
  var place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
  for (int attempt = 1; ; attempt++) {
    table.refresh();
    Set<Object> cancelled = everCancelled(table);
    var scan = IcebergGenerics.read(table).project(TypeUtil.join(table.schema(), place));
    List<Record> back = Rows.read(scan.build()).stream().
        filter(row -> cancelled.contains(row.getField("order_id"))).toList();
    if (back.isEmpty()) return;

    var names = OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build();
    var writer = new BaseDVFileWriter(names, file -> deletedSoFar(table, file));
    try (writer) {
      for (Record row : back) {
        writer.delete(
            (String) row.getField("_file"), (Long) row.getField("_pos"), table.spec(), null);
      }
    }

    table.refresh();
    RowDelta delta = table.newRowDelta().
        validateFromSnapshot(table.currentSnapshot().snapshotId()).
        validateDataFilesExist(writer.result().referencedDataFiles());
    writer.result().deleteFiles().forEach(delta::addDeletes);
    writer.result().rewrittenDeleteFiles().forEach(delta::removeDeletes);
    try {
      delta.commit();
      return;
    } catch (ValidationException e) {
      if (attempt == 5) throw e;
    }
  }
}
