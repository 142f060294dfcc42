import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

void recoverColumn(Table stores, String column) throws IOException {
  Snapshot last = stores.currentSnapshot();
  while (stores.schemas().get(last.schemaId()).findField(column) == null) {
    last = stores.snapshot(last.parentId());
  }
  stores.updateSchema().addColumn(column, Types.StringType.get()).commit();

  OverwriteFiles exchange = stores.newOverwrite();
  try (var tasks = stores.newScan().useSnapshot(last.snapshotId()).planFiles()) {
    tasks.forEach(task -> exchange.deleteFile(task.file()));
  }
  var old = IcebergGenerics.read(stores).useSnapshot(last.snapshotId()).build();
  exchange.addFile(Rows.write(stores, "recovered", Rows.read(old))).commit();
}
