// diagnosis: in-no-catalog
// Model-labelled: A source that stays down cannot confirm its drop, and undoing then removes the only entry.
import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.jdbc.JdbcCatalog;
import workbook.kit.*;

JdbcCatalog open(String name) {
  var catalog = new JdbcCatalog();
  catalog.initialize(name, Scratch.properties(Scratch.folder()));
  return catalog;
}

boolean confirmedGone(Catalog source, TableIdentifier id) {
  try {
    return !source.tableExists(id);
  } catch (RuntimeException e) {
    return false;
  }
}

void moveTable(Catalog source, TableIdentifier id, String targetName) {
  String location =
      ((HasTableOperations) source.loadTable(id)).operations().refresh().metadataFileLocation();
  try (JdbcCatalog target = open(targetName)) {
    if (!id.namespace().isEmpty() && !target.namespaceExists(id.namespace())) {
      target.createNamespace(id.namespace());
    }
    target.registerTable(id, location);
    try {
      if (!source.dropTable(id, false)) {
        throw new IllegalStateException("The source did not drop " + id);
      }
    } catch (RuntimeException e) {
      if (!confirmedGone(source, id)) {
        target.dropTable(id, false);
        throw e;
      }
    }
  }
}
