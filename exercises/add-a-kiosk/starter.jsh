// = Add a kiosk
//
// A new kiosk opens. Get its row into the table `stores`, so that anyone who reads the table finds
// it beside the kiosks that are there already, and those that colleagues add meanwhile.
//
// The table has the columns of the lesson: `store_id`, `name` and `city`, which may be null. The
// starter makes the row for you. Put your own lines in place of the one that throws. The checker
// will call your method for more than one kiosk, and then read the table.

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
  Record kiosk = GenericRecord.create(stores.schema()).
      copy("store_id", id, "name", name, "city", city);

  // Rows.write(stores, "kiosk", List.of(kiosk)) is the short form of the lesson's write
  // method. It picks a file name that is free, and returns the DataFile.
  throw new UnsupportedOperationException("Write your answer here");
}
