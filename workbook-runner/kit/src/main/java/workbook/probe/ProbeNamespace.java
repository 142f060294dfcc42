package workbook.probe;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.types.Types;

/** A namespace for the probes' tables. Closing it drops those tables and the namespace. */
final class ProbeNamespace implements AutoCloseable {
  static final Schema SCHEMA =
      new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));

  private final PausingCatalogClient client;
  private final RivalProcess rival;
  private final Namespace namespace;
  private final Set<TableIdentifier> names = new LinkedHashSet<>();

  /** In a namespace that someone else has made and will remove, so this needs no closing. */
  ProbeNamespace(PausingCatalogClient client, RivalProcess rival, Namespace namespace) {
    this.client = client;
    this.rival = rival;
    this.namespace = namespace;
  }

  /** In a new namespace. */
  ProbeNamespace(PausingCatalogClient client, RivalProcess rival) {
    this(
        client,
        rival,
        Namespace.of("workbook_probe_" + UUID.randomUUID().toString().replace("-", "")));
    if (catalog() instanceof SupportsNamespaces spaces) {
      spaces.createNamespace(namespace);
    }
  }

  PausingCatalogClient client() {
    return client;
  }

  Catalog catalog() {
    return client.catalog();
  }

  /** A name in the namespace. A table that has it at the end is dropped. */
  TableIdentifier name(String name) {
    TableIdentifier id = TableIdentifier.of(namespace, name);
    names.add(id);
    return id;
  }

  /** The table of this name, which is created when it is first asked for. */
  TableIdentifier table(String name) {
    TableIdentifier id = name(name);
    if (!catalog().tableExists(id)) {
      catalog()
          .buildTable(id, SCHEMA)
          .withProperty(TableProperties.COMMIT_MIN_RETRY_WAIT_MS, "1")
          .create();
    }
    return id;
  }

  RivalRequest.Result rivalRuns(TableIdentifier id, RivalRequest.Job job) {
    return rival.run(client.target(), id, job);
  }

  Future<RivalRequest.Result> rivalBegins(TableIdentifier id, RivalRequest.Job job) {
    return rival.begin(client.target(), id, job);
  }

  /** Whether a commit returned. A rejection is an answer, and any other failure is passed on. */
  static boolean acknowledged(Runnable commit) {
    try {
      commit.run();
      return true;
    } catch (CommitFailedException e) {
      return false;
    }
  }

  @Override
  public void close() {
    names.stream().filter(catalog()::tableExists).forEach(id -> catalog().dropTable(id, true));
    if (catalog() instanceof SupportsNamespaces spaces) {
      spaces.dropNamespace(namespace);
    }
  }
}
