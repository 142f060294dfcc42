import java.sql.DriverManager;
import java.sql.SQLException;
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

// These two catalogs share a database, so one statement can hand the row over.
void moveTable(Catalog source, TableIdentifier id, String targetName) throws SQLException {
  try (var target = open(targetName)) {
    if (target.tableExists(id)) {
      throw new AlreadyExistsException("%s has a table %s already", targetName, id);
    }
  }
  try (var database = DriverManager.getConnection(Scratch.jdbcUri());
      var update = database.prepareStatement("UPDATE iceberg_tables SET catalog_name = ?" +
          " WHERE catalog_name = ? AND table_namespace = ? AND table_name = ?")) {
    update.setString(1, targetName);
    update.setString(2, source.name());
    update.setString(3, id.namespace().toString());
    update.setString(4, id.name());
    update.executeUpdate();
  }
}
