// diagnosis: name-taken
// Model-labelled: The retry's union makes a rival's required column of that name optional.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  Table table = catalog.loadTable(id);
  Types.NestedField there = table.schema().findField(column);
  if (there != null && (there.isRequired() || !there.type().equals(Types.StringType.get()))) {
    throw new IllegalArgumentException("The name is taken: " + there);
  }
  Schema wanted = new Schema(Types.NestedField.optional(1, column, Types.StringType.get()));
  for (int attempt = 1; ; attempt++) {
    try {
      table.updateSchema().unionByNameWith(wanted).commit();
      return;
    } catch (CommitFailedException e) {
      if (attempt == 6) throw e;
      table.refresh();
    }
  }
}
