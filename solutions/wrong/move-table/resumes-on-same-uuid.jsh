// diagnosis: outdated-entry
// Model-labelled: It trusts an earlier attempt's entry, and loses the commits since.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.jdbc.JdbcCatalog;
import workbook.kit.*;

JdbcCatalog open(String name) {
  var catalog = new JdbcCatalog();
  catalog.initialize(name, Scratch.properties(Scratch.folder()));
  return catalog;
}

String pointerOf(Table table) {
  return ((HasTableOperations) table).operations().refresh().metadataFileLocation();
}

void moveTable(Catalog source, TableIdentifier id, String targetName) {
  Table table = source.loadTable(id);
  try (JdbcCatalog target = open(targetName)) {
    try {
      target.registerTable(id, pointerOf(table));
    } catch (AlreadyExistsException e) {
      if (!target.loadTable(id).uuid().equals(table.uuid())) {
        throw e;
      }
    }
    if (!source.dropTable(id, false)) {
      throw new IllegalStateException("The source did not drop " + id);
    }
  }
}
