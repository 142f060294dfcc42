// diagnosis: recreated-table
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.types.Types;

void addColumnWithRetry(Catalog catalog, TableIdentifier id, String column) {
  List<Types.NestedField> columns = new ArrayList<>(catalog.loadTable(id).schema().columns());
  columns.add(Types.NestedField.optional(100, column, Types.StringType.get()));
  catalog.dropTable(id, false);
  catalog.createTable(id, new Schema(columns));
}
