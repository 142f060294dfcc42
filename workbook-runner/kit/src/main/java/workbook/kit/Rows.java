package workbook.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Short forms of the reading and writing that the first lesson does by hand.
 *
 * @since 1.0
 */
public final class Rows {
  private Rows() {}

  /** A record with these values, in the order of the schema's columns. */
  public static Record of(Schema schema, @Nullable Object... values) {
    if (values.length != schema.columns().size()) {
      throw new IllegalArgumentException(
          "The schema has "
              + schema.columns().size()
              + " columns, and got "
              + values.length
              + " values");
    }
    Record record = GenericRecord.create(schema);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  /**
   * Writes one data file and commits nothing. Values are matched to the table's columns by name.
   *
   * @param name the file's name, in Parquet unless it ends in {@code .orc} or {@code .avro}; a
   *     number is added if it is taken
   */
  public static DataFile write(Table table, String name, Iterable<Record> rows) {
    List<DataFile> files = writeAll(table, name, rows);
    if (files.size() != 1) {
      throw new IllegalArgumentException(
          files.isEmpty()
              ? "There are no rows to write"
              : "These rows fall in " + files.size() + " partitions. Use Rows.writeAll");
    }
    return files.get(0);
  }

  /** Like {@link #write}, with one file for each partition that the rows fall in. */
  public static List<DataFile> writeAll(Table table, String name, Iterable<Record> rows) {
    Schema schema = table.schema();
    InternalRecordWrapper internal = new InternalRecordWrapper(schema.asStruct());
    Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
    for (Record row : rows) {
      Record record = fitted(row, schema);
      PartitionKey key = new PartitionKey(table.spec(), schema);
      key.partition(internal.wrap(record));
      partitions.computeIfAbsent(key, unused -> new ArrayList<>()).add(record);
    }
    String file = name.matches(".*\\.(parquet|orc|avro)") ? name : name + ".parquet";
    List<DataFile> files = new ArrayList<>();
    partitions.forEach((key, records) -> files.add(writeFile(table, file, key, records)));
    return files;
  }

  private static Record fitted(Record row, Schema schema) {
    Record record = GenericRecord.create(schema);
    for (Types.NestedField column : schema.columns()) {
      Object value = row.getField(column.name());
      if (value == null && column.isRequired()) {
        throw new IllegalArgumentException("No value for the required column " + column.name());
      }
      boolean widened = value instanceof Integer && column.type() instanceof Types.LongType;
      record.setField(column.name(), widened ? Long.valueOf(String.valueOf(value)) : value);
    }
    return record;
  }

  private static DataFile writeFile(Table table, String name, PartitionKey key, List<Record> rows) {
    PartitionSpec spec = table.spec();
    LocationProvider locations = table.locationProvider();
    for (int copy = 1; ; copy++) {
      String file = copy == 1 ? name : name.replaceFirst("\\.\\w+$", "_" + copy + "$0");
      String location =
          spec.isPartitioned()
              ? locations.newDataLocation(spec, key, file)
              : locations.newDataLocation(file);
      if (!table.io().newInputFile(location).exists()) {
        DataWriter<Record> writer = writer(table, table.io().newOutputFile(location), key);
        try (writer) {
          writer.write(rows);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        return writer.toDataFile();
      }
    }
  }

  private static DataWriter<Record> writer(Table table, OutputFile file, PartitionKey key) {
    FileFormat format = FileFormat.fromFileName(file.location());
    PartitionSpec spec = table.spec();
    Supplier<DataWriter<Record>> open =
        () ->
            new GenericFileWriterFactory.Builder(table)
                .dataFileFormat(format)
                .build()
                .newDataWriter(
                    EncryptedFiles.plainAsEncryptedOutput(file),
                    spec,
                    spec.isPartitioned() ? key : null);
    return format == FileFormat.PARQUET && file instanceof NioOutputFile
        ? HadoopDefaultsHider.open(open)
        : open.get();
  }

  /** Writes the rows and commits them in one append. Returns the new snapshot's id. */
  public static long append(Table table, String name, Iterable<Record> rows) {
    AppendFiles append = table.newAppend();
    writeAll(table, name, rows).forEach(append::appendFile);
    append.commit();
    return table.currentSnapshot().snapshotId();
  }

  /** The rows that this handle sees, sorted. It does not refresh the handle. */
  public static List<Record> read(Table table) {
    return read(IcebergGenerics.read(table).build());
  }

  /** The rows of a scan, which it closes. They are sorted, as scans have no fixed order. */
  public static List<Record> read(Iterable<Record> scan) {
    List<Record> rows = new ArrayList<>();
    try (CloseableIterable<Record> open = CloseableIterable.of(scan)) {
      open.forEach(rows::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows.sort(Rows::compare);
    return rows;
  }

  /** The sum of a column of whole numbers. Nulls count as 0. */
  public static long sum(Iterable<Record> rows, String column) {
    long sum = 0;
    for (Record row : rows) {
      if (row.struct().field(column) == null) {
        throw new IllegalArgumentException("These rows have no column " + column);
      }
      sum += row.getField(column) instanceof Number number ? number.longValue() : 0;
    }
    return sum;
  }

  /** The data files of the snapshot that this handle sees, by location. */
  public static List<DataFile> files(Table table) {
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      tasks.forEach(task -> files.add(task.file()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.sort(Comparator.comparing(DataFile::location));
    return files;
  }

  static List<@Nullable Object> values(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < record.size(); i++) {
      values.add(record.get(i));
    }
    return values;
  }

  private static int compare(Record left, Record right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order =
          left.get(i) instanceof Number a && right.get(i) instanceof Number b
              ? Double.compare(a.doubleValue(), b.doubleValue())
              : 0;
      if (order == 0) {
        order = String.valueOf(left.get(i)).compareTo(String.valueOf(right.get(i)));
      }
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
