package workbook.run.checkers;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.jspecify.annotations.Nullable;
import workbook.kit.NioFileIO;
import workbook.kit.Scratch;
import workbook.process.SameThreadJdbcCatalog;

/** A checker's own connection to the SQLite file that the worker uses. It opens when first used. */
final class CheckerCatalog implements Supplier<Catalog>, AutoCloseable {
  private final Path scratch;
  private final ConfinedFileIO io;
  private @Nullable JdbcCatalog catalog;

  CheckerCatalog(Path scratch) {
    this.scratch = scratch;
    this.io = new ConfinedFileIO(scratch);
  }

  @Override
  public synchronized Catalog get() {
    if (catalog == null) {
      requireOwnDatabase();
      catalog = new SameThreadJdbcCatalog(properties -> io);
      catalog.initialize(Scratch.CATALOG_NAME, Scratch.properties(scratch));
    }
    return catalog;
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
    if (catalog != null) {
      catalog.close();
    }
  }
}
