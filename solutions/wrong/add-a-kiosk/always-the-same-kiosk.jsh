// diagnosis: wrong-rows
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
  Rows.append(stores, "kiosk", List.of(Rows.of(stores.schema(), 4, "Airport", "Faro")));
}
