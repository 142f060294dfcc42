// diagnosis: wrong-rows
// Model-labelled: It rewrites a table of many files, and loses a colleague's new kiosk.
import java.io.IOException;
import java.util.*;
import org.apache.iceberg.*;
import org.apache.iceberg.data.*;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import workbook.kit.*;

void addKiosk(Table stores, int id, String name, String city) throws IOException {
  Record kiosk = GenericRecord.create(stores.schema()).
      copy("store_id", id, "name", name, "city", city);

  stores.refresh();
  if (Rows.files(stores).size() < 3) {
    stores.newAppend().appendFile(Rows.write(stores, "kiosk", List.of(kiosk))).commit();
    return;
  }
  List<Record> all = new ArrayList<>(Rows.read(stores));
  all.add(kiosk);
  stores.newOverwrite().
      overwriteByRowFilter(Expressions.alwaysTrue()).
      addFile(Rows.write(stores, "kiosks", all)).
      commit();
}
