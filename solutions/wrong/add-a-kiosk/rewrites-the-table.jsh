// diagnosis: wrong-rows
// Model-labelled: It replaces all rows, and so erases a kiosk that was added after its read.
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

  List<Record> all = new ArrayList<>(Rows.read(stores));
  all.add(kiosk);
  stores.newReplacePartitions().addFile(Rows.write(stores, "kiosks", all)).commit();
}
