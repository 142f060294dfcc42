// diagnosis: too-many-files
// Model-labelled: Its writer starts a new file at the table's target size, so a large partition gets several.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.util.PropertyUtil;

void load(Table table, List<Record> rows) throws IOException {
  if (rows.isEmpty()) return;
  PartitionSpec spec = table.spec();
  long targetSize = PropertyUtil.propertyAsLong(table.properties(),
      TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
      TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
  FanoutDataWriter<Record> writer = new FanoutDataWriter<Record>(
      new GenericFileWriterFactory.Builder(table).build(),
      OutputFileFactory.builderFor(table, 0, 0).build(), table.io(), targetSize);
  try (writer) {
    for (Record row : rows) {
      PartitionKey key = new PartitionKey(spec, table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      writer.write(row, spec, key);
    }
  }
  AppendFiles append = table.newAppend();
  for (DataFile file : writer.result().dataFiles()) append.appendFile(file);
  append.commit();
}
