// diagnosis: several-commits
import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  stores.updateSchema().renameColumn("city", "town").commit();
  stores.updateSchema().updateColumn("takings_cents", Types.LongType.get()).commit();
  stores.updateSchema().addColumn("owner", Types.StringType.get()).commit();
}
