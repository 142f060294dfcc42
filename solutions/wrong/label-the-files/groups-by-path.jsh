// diagnosis: wrong-label
// Model-labelled: a null and the text "null" have the same path, and land in one file.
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
  var boxes = new LinkedHashMap<PartitionKey, List<Record>>();
  var internal = new InternalRecordWrapper(table.schema().asStruct());
  var keys = new HashMap<String, PartitionKey>();
  for (Record row : rows) {
    var key = new PartitionKey(table.spec(), table.schema());
    key.partition(internal.wrap(row));
    keys.putIfAbsent(key.toPath(), key);
    boxes.computeIfAbsent(keys.get(key.toPath()), unused -> new ArrayList<>()).add(row);
  }

  AppendFiles append = table.newAppend();
  for (var box : boxes.entrySet()) {
    append.appendFile(write(table, box.getKey(), box.getValue()));
  }
  append.commit();
}
