// = The loader that knew only one kiosk
//
// `load` appends a batch of orders to a partitioned table. Its author tried it with one kiosk's
// orders, on a table that is partitioned by `store_id`, and all was well. Now a batch from three
// kiosks reads back as if one kiosk had sold everything. And on a table that is partitioned by
// month, the method throws.
//
// Mend it, for any spec and any batch, even an empty one. Add the batch in one commit, with one file
// for each partition that its rows fall in, and with a true label on every file. Use `table.spec()`,
// and leave that spec, the history and the files of other loads as they are. Others may append while
// you work.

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
  var key = new PartitionKey(table.spec(), table.schema());
  for (Record row : rows) {
    key.partition(row);
    boxes.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
  }

  AppendFiles append = table.newAppend();
  for (var box : boxes.entrySet()) {
    append.appendFile(write(table, box.getKey(), box.getValue()));
  }
  append.commit();
}
