// diagnosis: lost-takings
import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  stores.updateSchema().
      renameColumn("city", "town").
      deleteColumn("takings_cents").
      addColumn("takings_cents", Types.LongType.get()).
      addColumn("owner", Types.StringType.get()).
      commit();
}
