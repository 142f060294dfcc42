import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.*;
import org.apache.iceberg.parquet.Parquet;
import workbook.kit.*;

void addKiosk(Table stores, int id, String name, String city) {
  Record kiosk = GenericRecord.create(stores.schema()).
      copy("store_id", id, "name", name, "city", city);

  // Now the file is in the table's folder, but no reader will find it.
  DataFile file = Rows.write(stores, "kiosk", List.of(kiosk));

  // The commit makes it a part of the table.
  stores.newAppend().appendFile(file).commit();
}
