import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  var wanted = new Schema(
      Types.NestedField.optional(1, "owner", Types.StringType.get()),
      Types.NestedField.optional(2, "takings_cents", Types.LongType.get()));
  UpdateSchema change = stores.updateSchema().unionByNameWith(wanted);
  change.renameColumn("city", "town");
  change.commit();
}
