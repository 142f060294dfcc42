package workbook.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableCommit;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.kit.Rows;
import workbook.kit.Scratch;
import workbook.kit.Shop;
import workbook.remote.Report.Kind;
import workbook.rest.GivenCatalog;

/** One run's namespace in the user's catalog. Nothing outside it is read or changed. */
final class Workspace {
  private final RESTCatalog catalog = new RESTCatalog();
  private final GivenCatalog given;
  private final Namespace namespace;
  private boolean mayExist;

  Workspace(GivenCatalog given) {
    this.given = given;
    this.namespace = Namespace.of(given.namespace());
  }

  /** Tries all that a lesson will need, so that a fault is named before the lesson starts. */
  Report setUp() {
    Kind ifItFails = Kind.NOT_CONNECTED;
    try {
      catalog.initialize(Scratch.CATALOG_NAME, given.properties());
      ifItFails = Kind.NO_NAMESPACE;
      createNamespace();
      ifItFails = Kind.NO_TABLE;
      Table first = catalog.createTable(probe(1), Shop.STORES_SCHEMA);
      Table second = catalog.createTable(probe(2), Shop.STORES_SCHEMA);
      ifItFails = Kind.NO_STORAGE;
      Rows.append(first, "probe", Shop.stores());
      Rows.read(first);
      ifItFails = Kind.NO_MULTI_TABLE;
      // The list of routes will not do: a server that gives none is taken to have this one.
      catalog.commitTransaction(touch(probe(1), first), touch(probe(2), second));
      return Report.of(Kind.DONE);
    } catch (RuntimeException | LinkageError e) {
      return Report.of(kindOf(e, ifItFails), e);
    }
  }

  private void createNamespace() {
    // If the reply is lost, the namespace may be there all the same.
    mayExist = true;
    try {
      catalog.createNamespace(namespace);
    } catch (AlreadyExistsException
        | ForbiddenException
        | NotAuthorizedException
        | BadRequestException
        | UnsupportedOperationException e) {
      mayExist = false;
      throw e;
    }
  }

  private TableIdentifier probe(int number) {
    return TableIdentifier.of(namespace, "probe_" + number);
  }

  private static TableCommit touch(TableIdentifier id, Table table) {
    TableMetadata base = ((HasTableOperations) table).operations().current();
    return TableCommit.create(
        id, base, TableMetadata.buildFrom(base).setProperties(Map.of("probe", "true")).build());
  }

  private static Kind kindOf(Throwable failure, Kind stage) {
    // Iceberg loads what the properties name by reflection, and finds no constructor.
    if (Report.causes(failure)
        .anyMatch(e -> e instanceof NoSuchMethodException || e instanceof NoClassDefFoundError)) {
      return Kind.MISSING_CLASS;
    } else if (stage != Kind.NOT_CONNECTED) {
      return stage;
    } else if (failure instanceof NotAuthorizedException || failure instanceof ForbiddenException) {
      return Kind.NOT_AUTHORIZED;
    }
    return Report.causes(failure)
            .anyMatch(e -> e instanceof IOException && !(e instanceof JsonProcessingException))
        ? Kind.UNREACHABLE
        : stage;
  }

  /** Removes as much as it can, and says what stays. */
  Report tidyUp() {
    if (!mayExist) {
      return Report.of(Kind.NOTHING_MADE);
    }
    List<String> left = new ArrayList<>();
    try {
      for (TableIdentifier id : catalog.listTables(namespace)) {
        // A server that lists too much must not cost the user a table.
        if (id.namespace().equals(namespace)) {
          remove(id, left);
        }
      }
      catalog.dropNamespace(namespace);
    } catch (NoSuchNamespaceException e) {
      return Report.of(Kind.NOTHING_MADE);
    } catch (RuntimeException | LinkageError e) {
      left.add("the namespace: " + Report.describe(e));
    }
    return new Report(left.isEmpty() ? Kind.DONE : Kind.LEFT_BEHIND, String.join("\n", left));
  }

  private void remove(TableIdentifier id, List<String> left) {
    Optional<Table> table = load(id);
    boolean purged;
    try {
      purged = drop(id);
    } catch (RuntimeException e) {
      left.add("the table " + id + ": " + Report.describe(e));
      return;
    }
    if (!table.map(this::deleteFolder).orElse(false) && !purged) {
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
  private boolean deleteFolder(Table table) {
    try {
      if (table.location().contains("/" + given.namespace())
          && table.io() instanceof SupportsPrefixOperations storage) {
        storage.deletePrefix(table.location() + "/");
        return true;
      }
      return false;
    } catch (RuntimeException | LinkageError e) {
      return false;
    }
  }
}
