// diagnosis: values-missing
// Model-labelled: The newest snapshot that has the column may have been rolled back.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import workbook.kit.*;

List<Record> lastRowsWith(Table table, String column) {
  var newestFirst = new LinkedList<Snapshot>();
  table.snapshots().forEach(newestFirst::addFirst);
  for (Snapshot snapshot : newestFirst) {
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
  var values = new HashMap<Object, Object>();
  for (Record old : lastRowsWith(stores, column)) {
    values.put(old.getField("store_id"), old.getField(column));
  }

  stores.updateSchema().addColumn(column, Types.StringType.get()).commit();

  List<Record> rows = Rows.read(stores);
  rows.forEach(row -> row.setField(column, values.get(row.getField("store_id"))));
  replaceAll(stores, rows);
}
