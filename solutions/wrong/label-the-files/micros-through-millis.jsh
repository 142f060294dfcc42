// diagnosis: wrong-label
// Model-labelled: converts timestamps by hand, through milliseconds; with an identity or bucket partition on ordered_at and a time with microseconds, the label is false.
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

Record internal(Record row) {
  Record copy = row.copy();
  for (int i = 0; i < copy.size(); i++) {
    Object value = copy.get(i);
    if (value instanceof java.time.LocalDateTime time) {
      copy.set(i, time.toInstant(java.time.ZoneOffset.UTC).toEpochMilli() * 1000);
    } else if (value instanceof java.time.OffsetDateTime time) {
      copy.set(i, time.toInstant().toEpochMilli() * 1000);
    } else if (value instanceof java.time.LocalDate date) {
      copy.set(i, (int) date.toEpochDay());
    }
  }
  return copy;
}

void load(Table table, List<Record> rows) throws IOException {
  var boxes = new LinkedHashMap<PartitionKey, List<Record>>();
  for (Record row : rows) {
    var key = new PartitionKey(table.spec(), table.schema());
    key.partition(internal(row));
    boxes.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
  }
  AppendFiles append = table.newAppend();
  for (var box : boxes.entrySet()) {
    append.appendFile(write(table, box.getKey(), box.getValue()));
  }
  append.commit();
}
