// diagnosis: doubled
import org.apache.iceberg.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.Rows;

void cancelOrder(Table table, long orderId) {
  List<Record> keep = Rows.read(table).stream().
      filter(row -> !row.getField("order_id").equals(orderId)).toList();
  OverwriteFiles change = table.newOverwrite().addFile(Rows.write(table, "mended", keep));
  Rows.files(table).forEach(change::deleteFile);
  change.commit();
}
