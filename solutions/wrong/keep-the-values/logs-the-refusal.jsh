// diagnosis: swallowed
// Model-labelled: When another writer gets in first, it returns with nothing changed.
import org.apache.iceberg.*;
import org.apache.iceberg.types.Types;
import workbook.kit.*;

void migrate(Table stores) {
  try {
    stores.updateSchema().
        renameColumn("city", "town").
        updateColumn("takings_cents", Types.LongType.get()).
        addColumn("owner", Types.StringType.get()).
        commit();
  } catch (org.apache.iceberg.exceptions.CommitFailedException e) {
    System.out.println("Somebody else has migrated the table");
  }
}
