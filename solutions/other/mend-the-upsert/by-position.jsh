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

void upsertOrders(Table table, List<Record> batch) throws IOException {
  Map<Object, Record> latest = batch.stream().
      collect(Collectors.toMap(row -> row.getField("order_id"), row -> row, (first, last) -> last));
  var place = new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION);
  List<Record> old = Rows.read(IcebergGenerics.read(table).
      project(TypeUtil.join(table.schema(), place)).
      where(Expressions.in("order_id", latest.keySet())).build());

  RowDelta delta = table.newRowDelta();
  for (DataFile file : Rows.files(table)) {
    List<Long> positions = old.stream().
        filter(row -> row.getField("_file").equals(file.location())).
        map(row -> (Long) row.getField("_pos")).sorted().toList();
    if (positions.isEmpty()) continue;
    var writer = new GenericFileWriterFactory.Builder(table).build().
        newPositionDeleteWriter(newFile(table), table.specs().get(file.specId()), file.partition());
    try (writer) {
      positions.forEach(pos ->
          writer.write(PositionDelete.<Record>create().set(file.location(), pos)));
    }
    delta.addDeletes(writer.toDeleteFile());
  }
  Rows.writeAll(table, "changes", latest.values()).forEach(delta::addRows);
  delta.commit();
}
