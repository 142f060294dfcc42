package workbook.run.checkers;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;
import workbook.kit.NioFileIO;
import workbook.kit.Scratch;
import workbook.process.CatalogWatch;
import workbook.process.SameThreadJdbcCatalog;
import workbook.races.engine.StepListener;

/** A checker's own connection to the SQLite file that the worker uses. It opens when first used. */
final class CheckerCatalog implements Supplier<Catalog>, AutoCloseable {
  private final Path scratch;
  private final boolean watched;
  private final CatalogWatch watch = new CatalogWatch();
  private final ConfinedFileIO io;
  private final CatalogDatabase rows;
  private @Nullable SameThreadJdbcCatalog catalog;

  /**
   * Only the explorer needs it {@code watched}. Otherwise, tables have Iceberg's own operations.
   */
  CheckerCatalog(Path scratch, boolean watched) {
    this.watched = watched;
    this.scratch = scratch;
    this.io = new ConfinedFileIO(scratch, watch.stepper());
    this.rows = new CatalogDatabase(scratch);
  }

  @Override
  public synchronized Catalog get() {
    if (catalog == null) {
      requireOwnDatabase();
      catalog = new SameThreadJdbcCatalog(properties -> io, watch);
      catalog.initialize(Scratch.CATALOG_NAME, Scratch.properties(scratch));
      if (watched) {
        CatalogWatch.of(catalog).beginCall(false);
      }
    }
    return catalog;
  }

  synchronized boolean isOpen() {
    return catalog != null;
  }

  CatalogDatabase rows() {
    return rows;
  }

  /** Makes each of the checker's table handles read its pointer again at its next use. */
  void outdateHandles() {
    watch.stepper().outdateHandles();
  }

  void whileWatchedBy(StepListener listener, Runnable work) {
    watch.stepper().start(listener, stack -> "", false);
    try {
      work.run();
    } finally {
      watch.stepper().stop();
    }
  }

  /** A script may have put a link or a pipe in the database's place. */
  void requireOwnDatabase() {
    io.confined(NioFileIO.location(scratch.resolve("catalog.db")));
  }

  /** A read-only table, as one metadata file describes it. */
  Table at(String location, TableIdentifier id) {
    return new BaseTable(new StaticTableOperations(location, io), Scratch.CATALOG_NAME + "." + id);
  }

  @Override
  public synchronized void close() {
    rows.close();
    if (catalog != null) {
      catalog.close();
    }
  }
}
