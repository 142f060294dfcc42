// diagnosis: wrong-count
import org.apache.iceberg.*;
import workbook.kit.*;

long countRows(Table table) {
  return Rows.files(table).size();
}
