package workbook.probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/** What a manifest must know of a data file in a table without partitions. */
public record DataFileEntry(String location, long sizeBytes, long rows) {
  /** An entry with no file behind it, as the probes look at metadata only. */
  static DataFileEntry named(Table table, String name) {
    return new DataFileEntry(table.location() + "/data/" + name + ".parquet", 1, 1);
  }

  DataFile file() {
    return DataFiles.builder(PartitionSpec.unpartitioned())
        .withPath(location)
        .withFileSizeInBytes(sizeBytes)
        .withRecordCount(rows)
        .build();
  }

  /** The locations of the data files that a scan of this handle would read. */
  static Set<String> locationsIn(Table table) {
    Set<String> locations = new TreeSet<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      tasks.forEach(task -> locations.add(task.file().location()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return locations;
  }
}
