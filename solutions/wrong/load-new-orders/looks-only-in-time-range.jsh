// diagnosis: duplicate-orders
// Model-labelled: It misses a known order that is sent again with another time.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.*;
import java.util.*;
import org.apache.commons.csv.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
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
  orders.refresh();
  Map<Long, Record> fresh = new LinkedHashMap<>();
  TreeSet<LocalDateTime> times = new TreeSet<>();
  for (Path csv : exports) {
    for (Record row : parse(orders.schema(), csv)) {
      fresh.putIfAbsent((Long) row.getField("order_id"), row);
      times.add((LocalDateTime) row.getField("ordered_at"));
    }
  }
  if (fresh.isEmpty()) {
    return;
  }
  var scan = IcebergGenerics.read(orders).
      where(Expressions.greaterThanOrEqual("ordered_at", times.first().toString())).
      where(Expressions.lessThanOrEqual("ordered_at", times.last().toString()));
  Rows.read(scan.build()).forEach(row -> fresh.remove((Long) row.getField("order_id")));
  if (!fresh.isEmpty()) {
    Rows.append(orders, "export", fresh.values());
  }
}
