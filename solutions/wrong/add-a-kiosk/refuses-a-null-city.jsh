// diagnosis: null-city
// Model-labelled: List.of throws for a null, and the city is optional.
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
  Record kiosk = Rows.of(stores.schema(), List.of(id, name, city).toArray());

  DataFile file = Rows.write(stores, "kiosk", List.of(kiosk));

  stores.newAppend().appendFile(file).commit();
}
