import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.*;
import workbook.kit.*;

// With no data sequence number, any new delete means a new copy. That is slower, and as safe.
void compactKiosk(Table table, int storeId) {
  compact(table, storeId, 4);
}

void compact(Table table, int storeId, int retries) {
  table.refresh();
  var rewrite = table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
  Rows.files(table).stream().
      filter(file -> file.partition().get(0, Integer.class) == storeId).
      forEach(rewrite::deleteFile);
  var rows = Rows.read(table).stream().filter(row -> row.getField("store_id").equals(storeId));
  try {
    rewrite.addFile(Rows.write(table, "merged", rows.toList())).commit();
  } catch (ValidationException e) {
    if (retries == 0) {
      throw e;
    }
    compact(table, storeId, retries - 1);
  }
}
