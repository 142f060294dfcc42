// diagnosis: swallowed
// Model-labelled: It takes any rival's change of the schema for the migration.
import org.apache.iceberg.*;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

void migrate(Table stores) {
  int before = stores.schema().schemaId();
  try {
    stores.updateSchema().
        renameColumn("city", "town").
        updateColumn("takings_cents", Types.LongType.get()).
        addColumn("owner", Types.StringType.get()).
        commit();
  } catch (CommitFailedException e) {
    stores.refresh();
    if (stores.schema().schemaId() == before) {
      throw e;
    }
  }
}
