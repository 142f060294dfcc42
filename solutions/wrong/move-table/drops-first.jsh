// diagnosis: dropped-first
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
  source.dropTable(id, false);
  try (var target = open(targetName)) {
    target.registerTable(id, pointer);
  }
}
