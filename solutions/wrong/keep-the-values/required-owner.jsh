// diagnosis: required-column
import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  stores.updateSchema().
      renameColumn("city", "town").
      updateColumn("takings_cents", Types.LongType.get()).
      allowIncompatibleChanges().
      addRequiredColumn("owner", Types.StringType.get()).
      commit();
}
