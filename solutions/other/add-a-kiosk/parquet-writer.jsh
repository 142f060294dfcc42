import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.*;
import org.apache.iceberg.parquet.Parquet;
import workbook.kit.*;

void addKiosk(Table stores, int id, String name, String city) throws IOException {
  String location = stores.locationProvider().newDataLocation("kiosk-" + id + ".parquet");
  DataWriter<Record> writer = Parquet.writeData(stores.io().newOutputFile(location)).
      schema(stores.schema()).
      withSpec(stores.spec()).
      createWriterFunc(GenericParquetWriter::create).
      build();
  try (writer) {
    writer.write(Rows.of(stores.schema(), id, name, city));
  }
  stores.newFastAppend().appendFile(writer.toDataFile()).commit();
}
