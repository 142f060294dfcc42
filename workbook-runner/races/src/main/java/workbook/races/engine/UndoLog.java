package workbook.races.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.hadoop.HadoopTableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.jspecify.annotations.Nullable;

/**
 * Puts back what a schedule changed, with only what every catalog offers. It notes each table and
 * file just before its first use, and so leaves all others alone.
 */
public final class UndoLog {
  private final Catalog catalog;
  private final Set<TableIdentifier> tables = new HashSet<>();
  private final Set<String> files = new HashSet<>();

  // In this order: a table is dropped while its files are there, and registered once they are back.
  private final Deque<Runnable> drops = new ArrayDeque<>();
  private final Deque<Runnable> fileChanges = new ArrayDeque<>();
  private final Deque<Runnable> registrations = new ArrayDeque<>();

  public UndoLog(Catalog catalog) {
    this.catalog = catalog;
  }

  synchronized void beforeUsing(TableIdentifier id) {
    if (!tables.add(id)) {
      return;
    } else if (!catalog.tableExists(id)) {
      drops.push(() -> dropIfThere(id));
      return;
    }
    TableOperations ops = operationsOf(id);
    TableMetadata start = ops.current();
    FileIO io = ops.io();
    // The catalog writes and deletes these itself, unseen.
    beforeChanging(io, start.metadataFileLocation());
    start.previousFiles().forEach(earlier -> beforeChanging(io, earlier.file()));
    if (io instanceof SupportsPrefixOperations storage) {
      Set<String> before = listing(storage, start);
      fileChanges.push(
          () ->
              listing(storage, start).stream()
                  .filter(file -> !before.contains(file))
                  .forEach(io::deleteFile));
    }
    if (ops instanceof HadoopTableOperations) {
      // Its files are its pointer, and dropping it would delete them all.
      beforeChanging(io, ops.metadataFileLocation("version-hint.text"));
    } else {
      drops.push(() -> dropIfMoved(id, start.metadataFileLocation()));
    }
  }

  private TableOperations operationsOf(TableIdentifier id) {
    catalog.invalidateTable(id);
    return ((HasTableOperations) catalog.loadTable(id)).operations();
  }

  private void dropIfThere(TableIdentifier id) {
    catalog.dropTable(id, false);
  }

  private void dropIfMoved(TableIdentifier id, String start) {
    if (!catalog.tableExists(id)
        || !operationsOf(id).current().metadataFileLocation().equals(start)) {
      dropIfThere(id);
      registrations.push(() -> catalog.registerTable(id, start));
    }
  }

  private static Set<String> listing(SupportsPrefixOperations storage, TableMetadata table) {
    Set<String> locations = new HashSet<>();
    storage.listPrefix(table.location() + "/").forEach(file -> locations.add(file.location()));
    return locations;
  }

  synchronized void beforeChanging(FileIO io, String location) {
    if (!files.add(location)) {
      return;
    }
    byte[] bytes = bytesOf(io, location);
    fileChanges.push(
        () -> {
          if (Arrays.equals(bytes, bytesOf(io, location))) {
            return;
          } else if (bytes == null) {
            io.deleteFile(location);
          } else {
            write(io, location, bytes);
          }
        });
  }

  /** Runs after the tables that the schedule made are gone, and before the others are back. */
  synchronized void onUndo(Runnable action) {
    fileChanges.push(action);
  }

  public synchronized void undo() {
    for (Deque<Runnable> actions : List.of(drops, fileChanges, registrations)) {
      while (!actions.isEmpty()) {
        actions.pop().run();
      }
    }
    tables.clear();
    files.clear();
  }

  private static byte @Nullable [] bytesOf(FileIO io, String location) {
    try (InputStream in = io.newInputFile(location).newStream()) {
      return in.readAllBytes();
    } catch (NotFoundException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(FileIO io, String location, byte[] bytes) {
    try (OutputStream out = io.newOutputFile(location).createOrOverwrite()) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
