// diagnosis: read-old-files
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.Rows;

long takingsNow(Table table, long checkpoint, long centsThen) throws IOException {
  return Rows.sum(Rows.read(table), "amount_cents");
}
