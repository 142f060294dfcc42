// diagnosis: no-wrapper
// Model-labelled: converts the rows only for year, month, day and hour, although identity and
// bucket of a timestamp need microseconds too.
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
  boolean byTime = table.spec().fields().stream().
      anyMatch(f -> Set.of("year", "month", "day", "hour").contains(f.transform().toString()));
  var internal = new InternalRecordWrapper(table.schema().asStruct());
  var boxes = new LinkedHashMap<PartitionKey, List<Record>>();
  for (Record row : rows) {
    var key = new PartitionKey(table.spec(), table.schema());
    key.partition(byTime ? internal.wrap(row) : row);
    boxes.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
  }
  AppendFiles append = table.newAppend();
  for (var box : boxes.entrySet()) {
    append.appendFile(write(table, box.getKey(), box.getValue()));
  }
  append.commit();
}
