// diagnosis: too-many-files
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;

DataFile write(Table table, PartitionKey key, List<Record> rows) throws IOException {
  String name = UUID.randomUUID() + ".parquet";
  String location = table.locationProvider().newDataLocation(table.spec(), key, name);
  var out = EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
  var writer = new GenericFileWriterFactory.Builder(table).build().
      newDataWriter(out, table.spec(), key);
  try (writer) {
    writer.write(rows);
  }
  return writer.toDataFile();
}

void load(Table table, List<Record> rows) throws IOException {
  var internal = new InternalRecordWrapper(table.schema().asStruct());
  AppendFiles append = table.newAppend();
  for (Record row : rows) {
    var key = new PartitionKey(table.spec(), table.schema());
    key.partition(internal.wrap(row));
    append.appendFile(write(table, key, List.of(row)));
  }
  append.commit();
}
