// diagnosis: lost-kiosks
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

List<Record> lastRowsWith(Table table, String column) {
  for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
    if (table.schemas().get(snapshot.schemaId()).findField(column) != null) {
      var scan = IcebergGenerics.read(table).useSnapshot(snapshot.snapshotId());
      return Rows.read(scan.build());
    }
  }
  throw new IllegalArgumentException("No snapshot has the column " + column);
}

void replaceAll(Table table, List<Record> rows) {
  OverwriteFiles overwrite = table.newOverwrite();
  Rows.files(table).forEach(overwrite::deleteFile);
  overwrite.addFile(Rows.write(table, "recovered", rows)).commit();
}

void recoverColumn(Table stores, String column) {
  List<Record> old = lastRowsWith(stores, column);
  stores.updateSchema().addColumn(column, Types.StringType.get()).commit();
  replaceAll(stores, old);
}
