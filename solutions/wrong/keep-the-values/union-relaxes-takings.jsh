// diagnosis: changed-required
// Model-labelled: Its union makes a required column optional.
import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;

void migrate(Table stores) {
  Schema wanted = new Schema(
      Types.NestedField.optional(1, "takings_cents", Types.LongType.get()),
      Types.NestedField.optional(2, "owner", Types.StringType.get()));
  stores.updateSchema().
      unionByNameWith(wanted).
      renameColumn("city", "town").
      commit();
}
