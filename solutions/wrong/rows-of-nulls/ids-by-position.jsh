// diagnosis: guessed-ids
// Model-labelled: A column's field id need not be its position.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.*;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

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
  Schema schema = new Schema(
      Types.NestedField.optional(1, suppliers.schema().columns().get(0).name(), Types.StringType.get()),
      Types.NestedField.optional(2, suppliers.schema().columns().get(1).name(), Types.StringType.get()));
  Record row = GenericRecord.create(schema).copy("name", name, "country", country);
  suppliers.newAppend().appendFile(write(suppliers, schema, row)).commit();
}
