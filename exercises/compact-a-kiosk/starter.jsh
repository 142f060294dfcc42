// = Mend a compaction that loses sales
//
// This table of orders is partitioned by `store_id`, as are all its data files. `compactKiosk` is
// meant to merge one kiosk's files. The kiosk has several, and always has some orders left. Since the
// job began to run in opening hours, sales have gone missing, and cancelled orders have come back.
// Mend it.
//
// * Replace the kiosk's data files by one, in one commit whose operation is `replace`. Files that
// arrive while you work may stay as they are. Leave the other kiosks' data files alone.
// * No row may change. The table is of format version 2, and may have position and equality
// deletes. Some of those have the spec from before it was partitioned, and apply to every kiosk.
// * Others may append, delete rows in any way, or compact the same kiosk while you work, up to twice
// in a row. Their work must stand, and yours must get done all the same.
// * If the catalog fails or its reply is lost, you may let the exception out. The table must still
// be readable.
// * Keep the table's history.

import org.apache.iceberg.*;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void compactKiosk(Table table, int storeId) throws IOException {
  var kiosk = Expressions.equal("store_id", storeId);
  var rows = Rows.read(IcebergGenerics.read(table).where(kiosk).build());
  table.newOverwrite().
      overwriteByRowFilter(kiosk).
      addFile(Rows.write(table, "compacted", rows)).
      commit();
}
