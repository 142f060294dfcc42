import org.apache.iceberg.*;
import workbook.kit.*;

long countRows(Table table) {
  return Rows.read(table).size();
}
