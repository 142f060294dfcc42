// diagnosis: values-missing
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

void recoverColumn(Table stores, String column) {
  stores.updateSchema().addColumn(column, Types.StringType.get()).commit();
}
