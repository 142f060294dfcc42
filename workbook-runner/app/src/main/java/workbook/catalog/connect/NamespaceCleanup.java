package workbook.catalog.connect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.io.SupportsPrefixOperations;
import workbook.catalog.connect.NamespaceReport.Kind;

/** Removes as much as it can of one run's namespace, and says what stays. */
final class NamespaceCleanup {
  private final Catalog catalog;
  private final Namespace namespace;
  private final List<String> left = new ArrayList<>();

  NamespaceCleanup(Catalog catalog, Namespace namespace) {
    this.catalog = catalog;
    this.namespace = namespace;
  }

  NamespaceReport run() {
    try {
      if (catalog instanceof HadoopCatalog hadoop && deleteWhole(hadoop)) {
        return NamespaceReport.of(Kind.DONE);
      }
      removeTables();
      if (catalog instanceof SupportsNamespaces spaces) {
        spaces.dropNamespace(namespace);
      }
    } catch (NoSuchNamespaceException e) {
      return NamespaceReport.of(Kind.NOTHING_MADE);
    } catch (IOException | RuntimeException | LinkageError e) {
      left.add("the namespace: " + NamespaceReport.describe(e));
    }
    return new NamespaceReport(
        left.isEmpty() ? Kind.DONE : Kind.LEFT_BEHIND, String.join("\n", left));
  }

  /** Its namespace is a folder, and it cannot drop a table that is half made or damaged. */
  private boolean deleteWhole(HadoopCatalog hadoop) throws IOException {
    Path folder = new Path(hadoop.loadNamespaceMetadata(namespace).getOrDefault("location", "."));
    return folder.getName().equals(namespace.toString())
        && folder.getFileSystem(hadoop.getConf()).delete(folder, true);
  }

  private void removeTables() {
    List<Table> removed = new ArrayList<>();
    for (TableIdentifier id : catalog.listTables(namespace)) {
      // A server that lists too much must not cost the user a table.
      if (id.namespace().equals(namespace)) {
        Optional<Table> table = load(id);
        remove(id, table);
        table.ifPresent(removed::add);
      }
    }
    if (left.isEmpty() && !removed.isEmpty()) {
      // A table whose creation was cut short has a file here, and is in no list.
      Table any = removed.get(0);
      deleteFolder(any, any.location().replaceFirst("(/" + namespace + "[^/]*)/.*", "$1"));
    }
  }

  private void remove(TableIdentifier id, Optional<Table> table) {
    boolean purged;
    try {
      purged = drop(id);
    } catch (RuntimeException e) {
      left.add("the table " + id + ": " + NamespaceReport.describe(e));
      return;
    }
    if (!table.map(found -> deleteFolder(found, found.location())).orElse(false) && !purged) {
      left.add("the files of " + table.map(Table::location).orElse(id.toString()));
    }
  }

  /** A table whose FileIO does not load can still be dropped. */
  private Optional<Table> load(TableIdentifier id) {
    try {
      return Optional.of(catalog.loadTable(id));
    } catch (RuntimeException | LinkageError e) {
      return Optional.empty();
    }
  }

  /** Tells whether the server took on the table's files too, which it may refuse to. */
  private boolean drop(TableIdentifier id) {
    try {
      return catalog.dropTable(id, true);
    } catch (RuntimeException e) {
      catalog.dropTable(id, false);
      return false;
    }
  }

  /**
   * A purge misses orphans. Only a folder under the run's own name is sure to hold nothing else.
   */
  private boolean deleteFolder(Table table, String folder) {
    try {
      if (folder.contains("/" + namespace)
          && table.io() instanceof SupportsPrefixOperations storage) {
        storage.deletePrefix(folder + "/");
        return true;
      }
      return false;
    } catch (RuntimeException | LinkageError e) {
      return false;
    }
  }
}
