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

void setAmount(Table table, long orderId, long amountCents) throws IOException {
  Schema stored = MetadataColumns.schemaWithRowLineage(table.schema());
  var place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
  Record order = Rows.read(IcebergGenerics.read(table).project(TypeUtil.join(stored, place)).build()).
      stream().filter(row -> row.getField("order_id").equals(orderId)).findFirst().orElseThrow();
  order.setField("amount_cents", amountCents);
  order.setField("_last_updated_sequence_number", null);

  var rows = new GenericFileWriterFactory.Builder(table).dataSchema(stored).build().newDataWriter(
      OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(), table.spec(), null);
  var vectors = new BaseDVFileWriter(
      OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
      file -> deletedSoFar(table, file));
  try (rows; vectors) {
    rows.write(order);
    vectors.delete(
        (String) order.getField("_file"), (Long) order.getField("_pos"), table.spec(), null);
  }

  RowDelta delta = table.newRowDelta().
      addRows(rows.toDataFile()).
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      validateDataFilesExist(vectors.result().referencedDataFiles());
  vectors.result().deleteFiles().forEach(delta::addDeletes);
  vectors.result().rewrittenDeleteFiles().forEach(delta::removeDeletes);
  try {
    delta.commit();
  } catch (ValidationException e) {
    table.refresh();
    setAmount(table, orderId, amountCents);
  }
}
