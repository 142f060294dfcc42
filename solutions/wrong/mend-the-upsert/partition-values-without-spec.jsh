// diagnosis: old-spec
// Model-labelled: it tells partitions apart by their values alone, and two specs can give the same values.
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.*;
import workbook.kit.Rows;

EncryptedOutputFile newFile(Table table) {
  String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
  return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
}

DeleteFile byIds(Table table, PartitionSpec spec, StructLike partition, Collection<Long> ids)
    throws IOException {
  Schema key = table.schema().select("order_id");
  var writer = new GenericFileWriterFactory.Builder(table).
      equalityDeleteRowSchema(key).
      equalityFieldIds(new int[] {key.findField("order_id").fieldId()}).
      build().
      newEqualityDeleteWriter(newFile(table), spec, partition);
  try (writer) {
    ids.forEach(id -> writer.write(Rows.of(key, id)));
  }
  return writer.toDeleteFile();
}

void upsertOrders(Table table, List<Record> batch) throws IOException {
  if (batch.isEmpty()) return;
  table.refresh();
  Map<Long, Record> latest = new LinkedHashMap<>();
  batch.forEach(row -> latest.put((Long) row.getField("order_id"), row));
  RowDelta delta = table.newRowDelta();
  Set<List<Object>> done = new HashSet<>();
  for (DataFile file : Rows.files(table)) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < file.partition().size(); i++) {
      values.add(file.partition().get(i, Object.class));
    }
    if (done.add(values)) {
      PartitionSpec spec = table.specs().get(file.specId());
      delta.addDeletes(
          byIds(table, spec, spec.fields().isEmpty() ? null : file.partition(), latest.keySet()));
    }
  }
  Rows.writeAll(table, "changes-" + UUID.randomUUID(), latest.values()).forEach(delta::addRows);
  delta.commit();
}
