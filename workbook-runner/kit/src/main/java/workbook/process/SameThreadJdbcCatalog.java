package workbook.process;

import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** Iceberg's own JDBC catalog, which hands out each table as a {@link SameThreadTable}. */
public class SameThreadJdbcCatalog extends JdbcCatalog {
  public SameThreadJdbcCatalog(Function<Map<String, String>, FileIO> storage) {
    super(storage, null, true);
  }

  @Override
  public Table loadTable(TableIdentifier id) {
    return SameThreadTable.of(super.loadTable(id));
  }

  @Override
  public Table createTable(
      TableIdentifier id,
      Schema schema,
      PartitionSpec spec,
      String location,
      Map<String, String> properties) {
    return SameThreadTable.of(super.createTable(id, schema, spec, location, properties));
  }
}
