// diagnosis: in-no-catalog
// Model-labelled: A drop that throws may have gone through, and then the target has the only entry.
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
    target.registerTable(id, pointer);
    try {
      source.dropTable(id, false);
    } catch (RuntimeException e) {
      target.dropTable(id, false);
      throw e;
    }
  }
}
