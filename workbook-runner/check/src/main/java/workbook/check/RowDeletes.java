package workbook.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;
import workbook.kit.Rows;

/**
 * Writes delete files, as the engines do that share a table with an answer.
 *
 * @since 1.1
 */
public final class RowDeletes {
  private RowDeletes() {}

  /**
   * Writes a delete of these positions in one data file, and commits nothing. From format version 3
   * on it is a deletion vector.
   */
  public static DeleteFile byPosition(Table table, DataFile file, Collection<Long> positions) {
    PartitionSpec spec = table.specs().get(file.specId());
    StructLike partition = file.partition().size() == 0 ? null : file.partition();
    try {
      if (TableUtil.formatVersion(table) >= 3) {
        DVFileWriter vector =
            new BaseDVFileWriter(
                OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
                unused -> null);
        try (vector) {
          positions.forEach(position -> vector.delete(file.location(), position, spec, partition));
        }
        return vector.result().deleteFiles().get(0);
      }
      PositionDeleteWriter<Record> writer =
          new GenericFileWriterFactory.Builder(table)
              .build()
              .newPositionDeleteWriter(newFile(table), spec, partition);
      try (writer) {
        positions.stream()
            .sorted()
            .forEach(
                position ->
                    writer.write(PositionDelete.<Record>create().set(file.location(), position)));
      }
      return writer.toDeleteFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes a delete of the rows whose column has one of these values, and commits nothing.
   *
   * @param beside a data file, whose partition it applies to; or null for all partitions, which
   *     takes a table that has or once had an unpartitioned spec
   */
  public static DeleteFile byEquality(
      Table table, @Nullable DataFile beside, String column, Collection<?> values) {
    Schema key = table.schema().select(column);
    PartitionSpec spec = beside == null ? unpartitioned(table) : table.specs().get(beside.specId());
    StructLike partition =
        beside == null || beside.partition().size() == 0 ? null : beside.partition();
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {key.findField(column).fieldId()})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(newFile(table), spec, partition);
    try (writer) {
      values.forEach(value -> writer.write(Rows.of(key, value)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.toDeleteFile();
  }

  /**
   * Deletes the rows that match by their positions, in one commit to the table as it is now. A new
   * deletion vector takes the place of its file's old one, and keeps that one's positions.
   *
   * @return the rows that it deleted. If there are none, it commits nothing.
   */
  public static List<Record> commit(Table table, Predicate<Record> which) {
    table.refresh();
    Schema located =
        TypeUtil.join(
            table.schema(), new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION));
    List<Record> matches =
        Rows.read(IcebergGenerics.read(table).project(located).build()).stream()
            .filter(which)
            .toList();
    if (matches.isEmpty()) {
      return List.of();
    }
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      tasks.forEach(task -> addDeletes(table, task, matches, delta));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    delta.commit();
    return matches.stream().map(row -> withoutLocation(row, table.schema())).toList();
  }

  private static void addDeletes(
      Table table, FileScanTask task, List<Record> matches, RowDelta delta) {
    List<Long> positions = new ArrayList<>();
    for (Record row : matches) {
      if (task.file().location().equals(row.getField(MetadataColumns.FILE_PATH.name()))) {
        positions.add((Long) row.getField(MetadataColumns.ROW_POSITION.name()));
      }
    }
    if (positions.isEmpty()) {
      return;
    }
    List<DeleteFile> earlier =
        task.deletes().stream()
            .filter(old -> old.content() == FileContent.POSITION_DELETES)
            .toList();
    if (TableUtil.formatVersion(table) >= 3 && !earlier.isEmpty()) {
      new BaseDeleteLoader(table.io()::newInputFile)
          .loadPositionDeletes(earlier, task.file().location())
          .forEach(positions::add);
      earlier.stream().filter(ContentFileUtil::isFileScoped).forEach(delta::removeDeletes);
    }
    delta.addDeletes(byPosition(table, task.file(), positions));
  }

  private static Record withoutLocation(Record row, Schema schema) {
    return Rows.of(
        schema, schema.columns().stream().map(column -> row.getField(column.name())).toArray());
  }

  private static PartitionSpec unpartitioned(Table table) {
    return table.specs().values().stream()
        .filter(PartitionSpec::isUnpartitioned)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    table.name() + " was never unpartitioned. Give a data file."));
  }

  private static EncryptedOutputFile newFile(Table table) {
    String location =
        table.locationProvider().newDataLocation(UUID.randomUUID() + "-deletes.parquet");
    return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
  }
}
