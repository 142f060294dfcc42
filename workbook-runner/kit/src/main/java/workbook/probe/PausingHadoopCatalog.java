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

/**
 * Iceberg's Hadoop catalog, which pauses before each rename and then lets the file system do it.
 */
final class PausingHadoopCatalog extends HadoopCatalog {
  private final Consumer<PausePoint> onPause;
  private final LockManager locks;

  PausingHadoopCatalog(CatalogSettings target, Consumer<PausePoint> onPause) {
    this.onPause = onPause;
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
        return pausing(super.getFileSystem(path, settings));
      }
    };
  }

  private FileSystem pausing(FileSystem real) {
    return new FilterFileSystem(real) {
      @Override
      public boolean rename(Path from, Path to) throws IOException {
        onPause.accept(
            to.getName().endsWith(".metadata.json")
                ? PausePoint.BEFORE_SWAP
                : PausePoint.ELSEWHERE);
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
