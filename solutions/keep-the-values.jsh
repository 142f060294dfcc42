import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  stores.updateSchema().
      // Both of these keep the field id, by which the old files know the column.
      renameColumn("city", "town").
      updateColumn("takings_cents", Types.LongType.get()).
      // Optional, since no old file has a value for it.
      addColumn("owner", Types.StringType.get()).
      commit();
}
