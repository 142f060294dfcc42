// diagnosis: wrong-count
// Model-labelled: It leaves out a supplier whose values are both null.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.*;
import org.apache.iceberg.parquet.Parquet;

DataFile write(Table table, Schema schema, Record row) throws IOException {
  String name = UUID.randomUUID() + ".parquet";
  String location = table.locationProvider().newDataLocation(name);
  DataWriter<Record> writer = Parquet.writeData(table.io().newOutputFile(location)).
      schema(schema).
      withSpec(table.spec()).
      createWriterFunc(GenericParquetWriter::create).
      build();
  try (writer) {
    writer.write(row);
  }
  return writer.toDataFile();
}

void addSupplier(Table suppliers, String name, String country) throws IOException {
  Schema schema = suppliers.schema();
  Map<String, Object> values = new HashMap<>();
  if (name != null) values.put("name", name);
  if (country != null) values.put("country", country);
  if (values.isEmpty()) {
    return;
  }
  Record row = GenericRecord.create(schema).copy(values);
  suppliers.newAppend().appendFile(write(suppliers, schema, row)).commit();
}
