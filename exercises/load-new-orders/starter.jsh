// = The loader that inflates the sales
//
// This method loads the tills' CSV exports into the table of orders. Since it went live, the totals
// have been too high. Tills sometimes send an order again, in a later load or in the same one, and
// not always with the same values. And when one file has a bad line, the files before it stay in
// the table.
//
// Mend `load`, so that the table gains each order whose `order_id` it does not have yet, once, and
// keeps the rows that it has. A load that brings nothing new is no error. If any file cannot be
// parsed, the exception must reach the caller, and the table must stay as it was. Nobody else is
// writing, and `parse` is right as it is.

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.*;
import java.util.*;
import org.apache.commons.csv.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import workbook.kit.*;

List<Record> parse(Schema schema, Path csv) throws IOException {
  var format = CSVFormat.DEFAULT.builder().setHeader().setNullString("").get();
  List<Record> rows = new ArrayList<>();
  try (var lines = format.parse(Files.newBufferedReader(csv))) {
    for (CSVRecord line : lines) {
      Record row = GenericRecord.create(schema);
      row.setField("order_id", Long.valueOf(line.get("order_id")));
      row.setField("store_id", Integer.valueOf(line.get("store_id")));
      row.setField("ordered_at", LocalDateTime.parse(line.get("ordered_at")));
      row.setField("item", line.get("item"));
      row.setField("amount_cents", Long.valueOf(line.get("amount_cents")));
      rows.add(row);
    }
  }
  return rows;
}

void load(Table orders, List<Path> exports) throws IOException {
  for (Path csv : exports) {
    DataFile file = Rows.write(orders, "export", parse(orders.schema(), csv));
    orders.newAppend().appendFile(file).commit();
  }
}
