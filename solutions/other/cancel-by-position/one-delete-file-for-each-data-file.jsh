import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

EncryptedOutputFile newFile(Table table) {
  String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
}

RowDelta prepare(Table table, List<Long> orderIds) throws IOException {
  Schema columns = TypeUtil.join(table.schema().select("order_id"),
      new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION));
  var places = new HashMap<String, TreeSet<Long>>();
  for (Record row : Rows.read(IcebergGenerics.read(table).project(columns).
      where(Expressions.in("order_id", orderIds)).build())) {
    places.computeIfAbsent((String) row.getField("_file"), file -> new TreeSet<>()).
        add((Long) row.getField("_pos"));
  }
  RowDelta delta = table.newRowDelta().
      validateFromSnapshot(table.currentSnapshot().snapshotId()).
      validateDataFilesExist(places.keySet()).
      validateDeletedFiles().
      validateNoConflictingDataFiles();
  for (String file : places.keySet()) {
    var writer = new GenericFileWriterFactory.Builder(table).build().
        newPositionDeleteWriter(newFile(table), table.spec(), null);
    try (writer) {
      places.get(file).forEach(pos -> writer.write(PositionDelete.<Record>create().set(file, pos)));
    }
    delta.addDeletes(writer.toDeleteFile());
  }
  return delta;
}

void cancelOrders(Table table, List<Long> orderIds) throws IOException {
  while (true) {
    try {
      prepare(table, orderIds).commit();
      return;
    } catch (ValidationException e) {
      table.refresh();
    }
  }
}
