package workbook.run.checkers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import org.jspecify.annotations.Nullable;
import workbook.kit.Scratch;

/** The rows of one test's catalog, read and written directly. */
final class CatalogDatabase implements AutoCloseable {
  private static final List<String> TABLES =
      List.of("iceberg_tables", "iceberg_namespace_properties");

  /** Where a table's pointer is, and whether a commit has ever moved it. */
  record Pointer(String location, boolean committedTo) {}

  private final Path scratch;
  private @Nullable Connection connection;

  CatalogDatabase(Path scratch) {
    this.scratch = scratch;
  }

  Map<String, Pointer> pointers() {
    Map<String, Pointer> pointers = new HashMap<>();
    for (List<@Nullable String> row :
        select(
            "table_namespace || '.' || table_name, metadata_location, previous_metadata_location",
            TABLES.get(0))) {
      pointers.put(row.get(0), new Pointer(String.valueOf(row.get(1)), row.get(2) != null));
    }
    return pointers;
  }

  /** Returns what puts all rows back as they are now. */
  Runnable save() {
    List<List<List<@Nullable String>>> saved =
        TABLES.stream().map(table -> select("*", table)).toList();
    return () -> {
      for (int i = 0; i < TABLES.size(); i++) {
        if (!select("*", TABLES.get(i)).equals(saved.get(i))) {
          replace(TABLES.get(i), saved.get(i));
        }
      }
    };
  }

  private synchronized List<List<@Nullable String>> select(String columns, String table) {
    try (Statement query = connection().createStatement();
        ResultSet found = query.executeQuery("SELECT " + columns + " FROM " + table)) {
      List<List<@Nullable String>> rows = new ArrayList<>();
      while (found.next()) {
        List<@Nullable String> row = new ArrayList<>();
        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
          row.add(found.getString(i));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new UncheckedSQLException(e, "Cannot read the catalog's database");
    }
  }

  private synchronized void replace(String table, List<List<@Nullable String>> rows) {
    try (Statement delete = connection().createStatement()) {
      delete.executeUpdate("DELETE FROM " + table);
      for (List<@Nullable String> row : rows) {
        String marks = String.join(",", Collections.nCopies(row.size(), "?"));
        try (PreparedStatement insert =
            connection().prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
          for (int i = 0; i < row.size(); i++) {
            insert.setString(i + 1, row.get(i));
          }
          insert.executeUpdate();
        }
      }
    } catch (SQLException e) {
      throw new UncheckedSQLException(e, "Cannot write the catalog's database");
    }
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      connection =
          DriverManager.getConnection(
              requireNonNull(Scratch.properties(scratch).get(CatalogProperties.URI)));
    }
    return connection;
  }

  @Override
  public synchronized void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // The folder is about to be removed.
    }
  }
}
