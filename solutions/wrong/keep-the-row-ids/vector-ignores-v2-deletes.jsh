// diagnosis: cancelled-order-back
// Model-labelled: its vector hides a position delete file from before the upgrade, without taking over its positions.
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.*;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

EncryptedOutputFile newFile(Table table) {
  String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
}

Schema withPlaces(Schema schema) {
  return TypeUtil.join(schema, new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION));
}

List<FileScanTask> tasksOf(TableScan scan) {
  List<FileScanTask> found = new ArrayList<>();
  try (var tasks = scan.planFiles()) {
    tasks.forEach(found::add);
  } catch (IOException e) {
    throw new UncheckedIOException(e);
  }
  return found;
}

DataFile writeWithLineage(Table table, Schema stored, List<Record> rows) throws IOException {
  var writer = new GenericFileWriterFactory.Builder(table).dataSchema(stored).build().
      newDataWriter(newFile(table), table.spec(), null);
  try (writer) {
    for (Record row : rows) {
      Record copy = GenericRecord.create(stored);
      stored.columns().forEach(column -> copy.setField(column.name(), row.getField(column.name())));
      writer.write(copy);
    }
  }
  return writer.toDataFile();
}

void setAmount(Table table, long orderId, long amountCents) throws IOException {
  table.refresh();
  long read = table.currentSnapshot().snapshotId();
  Schema stored = MetadataColumns.schemaWithRowLineage(table.schema());
  List<Record> all = Rows.read(IcebergGenerics.read(table).project(withPlaces(stored)).build());
  Record order = all.stream().
      filter(row -> row.getField("order_id").equals(orderId)).findFirst().orElseThrow();
  order.setField("amount_cents", amountCents);
  order.setField("_last_updated_sequence_number", null);
  String location = (String) order.getField("_file");
  FileScanTask task = tasksOf(table.newScan()).stream().
      filter(each -> each.file().location().equals(location)).findFirst().orElseThrow();

  List<DeleteFile> earlier = task.deletes().stream().
      filter(file -> file.format() == FileFormat.PUFFIN).toList();
  var loader = new BaseDeleteLoader(file -> table.io().newInputFile(file));
  var names = OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build();
  var vector = new BaseDVFileWriter(names,
      path -> earlier.isEmpty() ? null : loader.loadPositionDeletes(earlier, path));
  try (vector) {
    vector.delete(location, (Long) order.getField("_pos"), task.spec(), null);
  }
  RowDelta delta = table.newRowDelta().
      addRows(writeWithLineage(table, stored, List.of(order))).
      validateFromSnapshot(read).
      validateDataFilesExist(List.of(location)).
      validateDeletedFiles();
  vector.result().deleteFiles().forEach(delta::addDeletes);
  vector.result().rewrittenDeleteFiles().forEach(delta::removeDeletes);
  delta.commit();
}
