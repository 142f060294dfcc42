package workbook.probe;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.LockManager;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.hadoop.HadoopTableOperations;
import org.apache.iceberg.util.LockManagers;

/** Iceberg's Hadoop catalog, which stops before each rename and then lets the file system do it. */
final class PausingHadoopCatalog extends HadoopCatalog {
  private final Consumer<PausePoint> stops;
  private final LockManager locks;

  PausingHadoopCatalog(CatalogSettings target, Consumer<PausePoint> stops) {
    this.stops = stops;
    setConf(target.hadoopSettings());
    initialize(target.name(), target.properties());
    // The superclass keeps its own private. By default both are the JVM's one lock manager.
    this.locks = LockManagers.from(target.properties());
  }

  @Override
  protected TableOperations newTableOps(TableIdentifier id) {
    Path folder = new Path(defaultWarehouseLocation(id));
    return new HadoopTableOperations(folder, super.newTableOps(id).io(), getConf(), locks) {
      @Override
      protected FileSystem getFileSystem(Path path, Configuration settings) {
        return stopping(super.getFileSystem(path, settings));
      }
    };
  }

  private FileSystem stopping(FileSystem real) {
    return new FilterFileSystem(real) {
      @Override
      public boolean rename(Path from, Path to) throws IOException {
        stops.accept(
            to.getName().endsWith(".metadata.json")
                ? PausePoint.LAST_MOMENT
                : PausePoint.ON_THE_WAY);
        return super.rename(from, to);
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (locks) {
      super.close();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
