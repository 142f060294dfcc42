// diagnosis: cancelled-order-back
// Model-labelled: it validates from a snapshot newer than the rows that it copied.
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.*;
import org.apache.iceberg.types.TypeUtil;
import workbook.kit.Rows;

void setAmount(Table table, long orderId, long amountCents) throws IOException {
  Schema stored = MetadataColumns.schemaWithRowLineage(table.schema());
  List<Record> all = Rows.read(IcebergGenerics.read(table).
      project(TypeUtil.join(stored, new Schema(MetadataColumns.FILE_PATH))).build());

  Record order = all.stream().
      filter(row -> row.getField("order_id").equals(orderId)).findFirst().orElseThrow();
  order.setField("amount_cents", amountCents);
  order.setField("_last_updated_sequence_number", null);

  Object location = order.getField("_file");
  var writer = new GenericFileWriterFactory.Builder(table).dataSchema(stored).build().newDataWriter(
      OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(), table.spec(), null);
  try (writer) {
    all.stream().filter(row -> row.getField("_file").equals(location)).forEach(writer::write);
  }

  DataFile old = Rows.files(table).stream().
      filter(file -> file.location().equals(location)).findFirst().orElseThrow();
  table.refresh();
  long read = table.currentSnapshot().snapshotId();
  table.newOverwrite().
      deleteFile(old).
      addFile(writer.toDataFile()).
      validateFromSnapshot(read).
      validateNoConflictingDeletes().
      commit();
}
