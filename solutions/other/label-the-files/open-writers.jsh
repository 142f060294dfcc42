import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.*;

void load(Table table, List<Record> rows) throws IOException {
  // A fanout writer keeps a file open for each partition, and copies the keys that it keeps.
  var writer = new FanoutDataWriter<Record>(
      new GenericFileWriterFactory.Builder(table).build(),
      OutputFileFactory.builderFor(table, 1, 1).build(),
      table.io(),
      Long.MAX_VALUE);
  var internal = new InternalRecordWrapper(table.schema().asStruct());
  var key = new PartitionKey(table.spec(), table.schema());
  try (writer) {
    for (Record row : rows) {
      key.partition(internal.wrap(row));
      writer.write(row, table.spec(), key);
    }
  }
  AppendFiles append = table.newFastAppend();
  writer.result().dataFiles().forEach(append::appendFile);
  append.commit();
}
