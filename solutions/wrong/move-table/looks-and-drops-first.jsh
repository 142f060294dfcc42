// diagnosis: in-no-catalog
// Model-labelled: The name is free, but the target can still fail after the drop.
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

void moveTable(Catalog source, TableIdentifier id, String targetName) {
  Table table = source.loadTable(id);
  String pointer = ((HasTableOperations) table).operations().current().metadataFileLocation();
  try (var target = open(targetName)) {
    if (target.tableExists(id)) {
      throw new AlreadyExistsException("%s is taken", id);
    }
    source.dropTable(id, false);
    target.registerTable(id, pointer);
  }
}
