// = Mend an upsert that leaves duplicates
//
// `upsertOrders` applies a batch of changes to a partitioned table that has orders already. Its
// author made `order_id` the identifier field, and cannot see how some orders have still come to be
// there twice. Mend it. Afterwards each order of the batch must be in the table once, as the batch
// last gives it.
//
// A batch can hold new orders, several versions of one order, or nothing. A change can move an order
// to another month or kiosk. The table's spec may have changed since its older files were written.
// A partition value can be null, but is never the text "null".
//
// Make at most one commit, remove no data file, and leave the spec, the history and the other orders
// as they are. A rival may append other orders meanwhile, which must not stop you. `Rows.writeAll`
// writes one data file for each partition of the current spec.
//
// If the catalog fails or its reply is lost, you may let the exception out. The table must still be
// readable.

import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.*;
import org.apache.iceberg.types.TypeUtil;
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
  List<Long> ids = batch.stream().map(row -> (Long) row.getField("order_id")).toList();
  RowDelta delta = table.newRowDelta();
  for (DataFile file : Rows.writeAll(table, "changes", batch)) {
    delta.addRows(file);
    delta.addDeletes(byIds(table, table.spec(), file.partition(), ids));
  }
  delta.commit();
}
