package workbook.check;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.ImmutableGenericPartitionStatisticsFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.types.Types;
import workbook.kit.Rows;

/**
 * Gives a table what tables have after months of use, and a new one lacks. Each method commits to
 * the table as it is now. The same {@link Random} gives the same state.
 *
 * @since 1.1
 */
public final class TableStates {
  private static final String DROPPED = "dropped_long_ago";

  private TableStates() {}

  /**
   * Creates an empty, unpartitioned table, and its namespace. Iceberg's retries of it wait 1 ms.
   *
   * @param properties further properties, each a key and then its value
   */
  public static Table create(
      Catalog catalog, TableIdentifier id, Schema schema, String... properties) {
    if (catalog instanceof SupportsNamespaces spaces && !spaces.namespaceExists(id.namespace())) {
      spaces.createNamespace(id.namespace());
    }
    Map<String, String> all = new HashMap<>();
    all.put(TableProperties.COMMIT_MIN_RETRY_WAIT_MS, "1");
    all.put(TableProperties.COMMIT_MAX_RETRY_WAIT_MS, "1");
    for (int i = 0; i < properties.length; i += 2) {
      all.put(properties[i], properties[i + 1]);
    }
    return catalog.createTable(id, schema, PartitionSpec.unpartitioned(), all);
  }

  /**
   * Like {@link #create}, with the same columns in the same order, and no field id its position.
   */
  public static Table createWithOtherFieldIds(
      Catalog catalog, TableIdentifier id, Schema schema, Random random, String... properties) {
    List<Types.NestedField> columns = new ArrayList<>(schema.columns());
    columns.add(
        Types.NestedField.optional(schema.highestFieldId() + 1, DROPPED, Types.LongType.get()));
    Collections.rotate(columns, 1 + random.nextInt(columns.size() - 1));
    Table table = create(catalog, id, new Schema(columns, schema.identifierFieldIds()), properties);
    UpdateSchema update = table.updateSchema().deleteColumn(DROPPED);
    for (int i = schema.columns().size() - 1; i >= 0; i--) {
      update.moveFirst(schema.columns().get(i).name());
    }
    update.commit();
    return table;
  }

  /**
   * Appends the rows in one commit, dealt at random to this many files for each partition, or fewer
   * if there are too few rows. The files' bounds then overlap.
   */
  public static List<DataFile> appendInFiles(
      Table table, List<Record> rows, int files, Random random) {
    table.refresh();
    List<Record> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, random);
    List<DataFile> written = new ArrayList<>();
    for (int i = 0; i < files; i++) {
      List<Record> part = shuffled.subList(i * rows.size() / files, (i + 1) * rows.size() / files);
      written.addAll(Rows.writeAll(table, "part", part));
    }
    AppendFiles append = table.newAppend();
    written.forEach(append::appendFile);
    append.commit();
    return written;
  }

  /** Replaces the partition spec. The files that are there keep their old one. */
  public static void partitionBy(Table table, Term... fields) {
    table.refresh();
    UpdatePartitionSpec update = table.updateSpec();
    table.spec().fields().forEach(old -> update.removeField(old.name()));
    List.of(fields).forEach(update::addField);
    update.commit();
  }

  /** Compacts all rows into one file for each partition, in a {@code replace} snapshot. */
  public static void mergeFiles(Table table) {
    table.refresh();
    RewriteFiles rewrite =
        table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
    Rows.files(table).forEach(rewrite::deleteFile);
    Rows.writeAll(table, "merged", Rows.read(table)).forEach(rewrite::addFile);
    rewrite.commit();
  }

  /**
   * Adds four snapshots that {@code main} does not descend from, each with these rows in files of
   * its own: the head of the branch {@code side}, one that only the tag {@code kept} names, one
   * that is staged, and one that was rolled back. The table needs a snapshot, and keeps its rows.
   *
   * @param summary entries for their summaries, each a key and then its value
   * @return their ids, in that order
   */
  public static List<Long> addSnapshotsOffMain(Table table, List<Record> rows, String... summary) {
    table.refresh();
    long main = table.currentSnapshot().snapshotId();
    List<Long> ids = new ArrayList<>();
    for (String name : List.of("side", "kept", "staged", "undone")) {
      AppendFiles append = table.newFastAppend();
      Rows.writeAll(table, name, rows).forEach(append::appendFile);
      for (int i = 0; i < summary.length; i += 2) {
        append.set(summary[i], summary[i + 1]);
      }
      (name.equals("undone") ? append : append.stageOnly()).commit();
      List<Long> all = Tables.snapshotsOf(table);
      ids.add(all.get(all.size() - 1));
    }
    table
        .manageSnapshots()
        .createBranch("side", ids.get(0))
        .createTag("kept", ids.get(1))
        .rollbackTo(main)
        .commit();
    return ids;
  }

  /**
   * Gives the current snapshot a statistics file and a partition statistics file. Neither holds any
   * figures.
   *
   * @return their locations
   */
  public static List<String> addStatistics(Table table) {
    table.refresh();
    long snapshot = table.currentSnapshot().snapshotId();
    String start = table.location() + "/metadata/" + UUID.randomUUID();
    List<String> files = List.of(start + ".stats", start + "-partition-stats.parquet");
    PuffinWriter writer = Puffin.write(table.io().newOutputFile(files.get(0))).build();
    try (writer;
        OutputStream partitions = table.io().newOutputFile(files.get(1)).create()) {
      partitions.write(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    table
        .updateStatistics()
        .setStatistics(
            new GenericStatisticsFile(
                snapshot, files.get(0), writer.fileSize(), writer.footerSize(), List.of()))
        .commit();
    table
        .updatePartitionStatistics()
        .setPartitionStatistics(
            ImmutableGenericPartitionStatisticsFile.builder()
                .snapshotId(snapshot)
                .path(files.get(1))
                .fileSizeInBytes(1)
                .build())
        .commit();
    return files;
  }

  /**
   * Creates a table whose location starts with all of this one's, as {@code orders_archive} does
   * with {@code orders}, and appends the rows to it.
   */
  public static Table createSibling(Catalog catalog, TableIdentifier id, List<Record> rows) {
    Table sibling =
        create(
            catalog,
            TableIdentifier.of(id.namespace(), id.name() + "_archive"),
            catalog.loadTable(id).schema());
    Rows.append(sibling, "archive", rows);
    return sibling;
  }
}
