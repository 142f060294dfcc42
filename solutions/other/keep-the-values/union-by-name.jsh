import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  var wanted = new Schema(
      Types.NestedField.optional(1, "owner", Types.StringType.get()),
      // A union makes a column optional only if this side says so, and never makes one required.
      Types.NestedField.required(2, "takings_cents", Types.LongType.get()));
  UpdateSchema change = stores.updateSchema().unionByNameWith(wanted);
  change.renameColumn("city", "town");
  change.commit();
}
