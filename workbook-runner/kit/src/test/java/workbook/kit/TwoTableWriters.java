package workbook.kit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableCommit;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.util.SnapshotUtil;

/** Writers that all at once commit to two tables, each commit leaving the same mark in both. */
final class TwoTableWriters implements AutoCloseable {
  static final int WRITERS = 4;
  static final int COMMITS_EACH = 15;

  private static final String MARK = "mark-";
  private static final int MAX_ATTEMPTS = 500;

  /** The marks of commits that returned. */
  final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

  /** The marks of commits that the server answered with a fault. */
  final Set<String> faulted = ConcurrentHashMap.newKeySet();

  /** The marks of commits during which the server went away. */
  final Set<String> cutOff = ConcurrentHashMap.newKeySet();

  private final ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
  private final List<Future<?>> running = new ArrayList<>();

  TwoTableWriters(Map<String, String> properties) {
    for (int i = 0; i < WRITERS; i++) {
      int writer = i;
      running.add(threads.submit(() -> write(writer, properties)));
    }
  }

  private void write(int writer, Map<String, String> properties) {
    try (RESTCatalog client = new RESTCatalog()) {
      client.initialize("writer", properties);
      // Half of the writers name the tables in the other order.
      List<TableIdentifier> tables =
          writer % 2 == 0 ? List.of(Shop.STORES, Shop.ORDERS) : List.of(Shop.ORDERS, Shop.STORES);
      for (int i = 0; i < COMMITS_EACH; i++) {
        commit(client, tables, MARK + writer + "-" + i, i % 2 == 0);
      }
    } catch (RESTException | IOException e) {
      cutOff.add(MARK + writer);
    }
  }

  private void commit(
      RESTCatalog client, List<TableIdentifier> tables, String mark, boolean append) {
    for (int attempt = 1; ; attempt++) {
      String attemptMark = mark + "-" + attempt;
      try {
        client.commitTransaction(
            tables.stream().map(id -> stage(client, id, attemptMark, append)).toList());
        acknowledged.add(attemptMark);
        return;
      } catch (CommitStateUnknownException e) {
        faulted.add(attemptMark);
        return;
      } catch (CommitFailedException e) {
        if (attempt == MAX_ATTEMPTS) {
          throw e;
        }
      } catch (RESTException e) {
        cutOff.add(attemptMark);
        throw e;
      }
    }
  }

  /** Appends conflict with each other. Properties do not, so the server must merge those. */
  static TableCommit stage(RESTCatalog client, TableIdentifier id, String mark, boolean append) {
    Table table = client.loadTable(id);
    Transaction draft = table.newTransaction();
    if (append) {
      DataFile neverRead =
          DataFiles.builder(table.spec())
              .withPath(table.locationProvider().newDataLocation(mark + ".parquet"))
              .withFileSizeInBytes(1)
              .withRecordCount(1)
              .build();
      draft.newFastAppend().appendFile(neverRead).set(mark, "").commit();
    } else {
      draft.updateProperties().set(mark, "").commit();
    }
    BaseTransaction staged = (BaseTransaction) draft;
    return TableCommit.create(id, staged.startMetadata(), staged.currentMetadata());
  }

  /** The marks that a table has, in its properties and in the ancestors of its current snapshot. */
  static Set<String> marksOf(Catalog catalog, TableIdentifier id) {
    Table table = catalog.loadTable(id);
    Set<String> marks = new TreeSet<>(table.properties().keySet());
    SnapshotUtil.currentAncestors(table).forEach(made -> marks.addAll(made.summary().keySet()));
    marks.removeIf(key -> !key.startsWith(MARK));
    return marks;
  }

  void await() throws Exception {
    for (Future<?> writer : running) {
      writer.get(5, TimeUnit.MINUTES);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
