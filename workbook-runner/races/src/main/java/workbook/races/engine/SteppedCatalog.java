package workbook.races.engine;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** Any catalog, where each read and change of a table's pointer is a step that can be undone. */
public final class SteppedCatalog implements Catalog, SupportsNamespaces {
  private final Catalog real;
  private final Stepper stepper;
  private final UndoLog undo;

  public SteppedCatalog(Catalog real, Stepper stepper, UndoLog undo) {
    this.real = real;
    this.stepper = stepper;
    this.undo = undo;
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public List<TableIdentifier> listTables(Namespace namespace) {
    return stepper.onFile(
        PendingStep.Kind.LIST, namespace.toString(), () -> real.listTables(namespace));
  }

  @Override
  public Table loadTable(TableIdentifier id) {
    MetadataTableType type = MetadataTableType.from(id.name());
    if (type != null && real.tableExists(id) && real.loadTable(id) instanceof BaseMetadataTable) {
      Table base = loadTable(TableIdentifier.of(id.namespace().levels()));
      return MetadataTableUtils.createMetadataTableInstance(base, type);
    }
    undo.beforeUsing(id);
    return stepper.read(id.toString(), () -> stepped(id, loadAnew(id)), SteppedCatalog::versionOf);
  }

  /** A caching catalog would give all jobs one handle. */
  private Table loadAnew(TableIdentifier id) {
    real.invalidateTable(id);
    return real.loadTable(id);
  }

  private Table stepped(TableIdentifier id, Table table) {
    TableOperations ops = ((HasTableOperations) table).operations();
    return SameThreadTable.of(new BaseTable(stepped(id, ops, ops.current()), table.name()));
  }

  private TableOperations stepped(
      TableIdentifier id, TableOperations ops, @Nullable TableMetadata held) {
    return new SteppedOperations(
            ops, stepper, id.toString(), SteppedFileIO.of(ops.io(), stepper, undo))
        .holding(held);
  }

  private static String versionOf(Table table) {
    return SteppedOperations.versionOf(((HasTableOperations) table).operations().current(), 0);
  }

  private Table adding(TableIdentifier id, String change, Supplier<Table> how) {
    undo.beforeUsing(id);
    return stepper.swap(
        List.of(id.toString()),
        () -> change,
        SteppedCatalog::versionOf,
        () -> stepped(id, how.get()));
  }

  @Override
  public Table registerTable(TableIdentifier id, String metadataFile) {
    return adding(id, "register", () -> real.registerTable(id, metadataFile));
  }

  @Override
  public Table registerTable(TableIdentifier id, String metadataFile, boolean overwrite) {
    return adding(id, "register", () -> real.registerTable(id, metadataFile, overwrite));
  }

  /** It purges by itself, so that the files can be put back. */
  @Override
  public boolean dropTable(TableIdentifier id, boolean purge) {
    undo.beforeUsing(id);
    TableOperations last =
        purge && tableExists(id) ? ((HasTableOperations) loadTable(id)).operations() : null;
    boolean dropped =
        stepper.swap(
            List.of(id.toString()), () -> "drop", done -> "", () -> real.dropTable(id, false));
    if (dropped && last != null) {
      CatalogUtil.dropTableData(last.io(), last.current());
    }
    return dropped;
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    undo.beforeUsing(from);
    undo.beforeUsing(to);
    boolean unused =
        stepper.swap(
            List.of(from.toString(), to.toString()),
            () -> "rename",
            done -> "",
            () -> {
              real.renameTable(from, to);
              return true;
            });
  }

  @Override
  public TableBuilder buildTable(TableIdentifier id, Schema schema) {
    undo.beforeUsing(id);
    return new Builder(id, real.buildTable(id, schema));
  }

  private final class Builder implements TableBuilder {
    private final TableIdentifier id;
    private final TableBuilder builder;

    Builder(TableIdentifier id, TableBuilder builder) {
      this.id = id;
      this.builder = builder;
    }

    @Override
    public TableBuilder withPartitionSpec(PartitionSpec spec) {
      builder.withPartitionSpec(spec);
      return this;
    }

    @Override
    public TableBuilder withSortOrder(SortOrder order) {
      builder.withSortOrder(order);
      return this;
    }

    @Override
    public TableBuilder withLocation(String location) {
      builder.withLocation(location);
      return this;
    }

    @Override
    public TableBuilder withProperties(Map<String, String> properties) {
      builder.withProperties(properties);
      return this;
    }

    @Override
    public TableBuilder withProperty(String key, String value) {
      builder.withProperty(key, value);
      return this;
    }

    @Override
    public Table create() {
      return adding(id, "create", builder::create);
    }

    @Override
    public Transaction createTransaction() {
      BaseTransaction begun = begin(builder::createTransaction);
      return Transactions.createTableTransaction(
          begun.tableName(), stepped(id, begun.underlyingOps(), null), begun.currentMetadata());
    }

    @Override
    public Transaction replaceTransaction() {
      BaseTransaction begun = begin(builder::replaceTransaction);
      return Transactions.replaceTableTransaction(
          begun.tableName(), operationsOf(begun), begun.currentMetadata());
    }

    @Override
    public Transaction createOrReplaceTransaction() {
      BaseTransaction begun = begin(builder::createOrReplaceTransaction);
      return begun.startMetadata() == null
          ? Transactions.createTableTransaction(
              begun.tableName(), operationsOf(begun), begun.currentMetadata())
          : Transactions.createOrReplaceTableTransaction(
              begun.tableName(), operationsOf(begun), begun.currentMetadata());
    }

    private BaseTransaction begin(Supplier<Transaction> how) {
      return stepper.read(
          id.toString(),
          () -> (BaseTransaction) how.get(),
          begun -> SteppedOperations.versionOf(begun.startMetadata(), 0));
    }

    private TableOperations operationsOf(BaseTransaction begun) {
      return stepped(id, begun.underlyingOps(), begun.startMetadata());
    }
  }

  private SupportsNamespaces namespaces() {
    if (real instanceof SupportsNamespaces namespaces) {
      return namespaces;
    }
    throw new UnsupportedOperationException(real.name() + " has no namespaces");
  }

  @Override
  public void createNamespace(Namespace namespace, Map<String, String> properties) {
    stepper.requireAlive();
    namespaces().createNamespace(namespace, properties);
    undo.onUndo(() -> namespaces().dropNamespace(namespace));
  }

  @Override
  public List<Namespace> listNamespaces(Namespace parent) {
    return namespaces().listNamespaces(parent);
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(Namespace namespace) {
    return namespaces().loadNamespaceMetadata(namespace);
  }

  @Override
  public boolean dropNamespace(Namespace namespace) {
    throw notUndone();
  }

  @Override
  public boolean setProperties(Namespace namespace, Map<String, String> properties) {
    throw notUndone();
  }

  @Override
  public boolean removeProperties(Namespace namespace, Set<String> properties) {
    throw notUndone();
  }

  private static UnsupportedOperationException notUndone() {
    return new UnsupportedOperationException(
        "The explorer cannot undo a change to a namespace. Make it before exploring.");
  }
}
