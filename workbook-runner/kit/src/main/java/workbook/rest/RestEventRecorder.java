package workbook.rest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.jspecify.annotations.Nullable;
import workbook.races.engine.CommitSummary;
import workbook.record.Event;
import workbook.record.EventLog;
import workbook.record.TableState;

/** Records the loads and commits of clients that have a name, for the picture of a race. */
final class RestEventRecorder {
  private static final int MAX_REMEMBERED = 1000;

  private final JdbcCatalog catalog;
  private final EventLog eventLog;

  /** The metadata that each client last got for each table: what its next commit is based on. */
  private final Map<List<Object>, TableMetadata> seen = new ConcurrentHashMap<>();

  RestEventRecorder(JdbcCatalog catalog, EventLog eventLog) {
    this.catalog = catalog;
    this.eventLog = eventLog;
  }

  void loaded(String actor, TableIdentifier id, TableMetadata metadata) {
    if (!actor.isEmpty() && !fileOf(remember(actor, id, metadata)).equals(fileOf(metadata))) {
      eventLog.add(new Event(Event.Kind.LOAD, actor, id.toString(), "", fileOf(metadata), ""));
    }
  }

  /** Runs a commit, and records for each table whether its change is in. */
  void commit(String actor, Map<TableIdentifier, UpdateTableRequest> requests, Runnable commit) {
    if (actor.isEmpty()) {
      commit.run();
      return;
    }
    Map<TableIdentifier, @Nullable TableMetadata> before = new HashMap<>();
    requests.keySet().forEach(id -> before.put(id, current(id)));
    boolean succeeded = false;
    try {
      commit.run();
      succeeded = true;
    } finally {
      for (Map.Entry<TableIdentifier, UpdateTableRequest> request : requests.entrySet()) {
        record(
            actor,
            request.getKey(),
            request.getValue().updates(),
            before.get(request.getKey()),
            succeeded);
      }
    }
  }

  private void record(
      String actor,
      TableIdentifier id,
      List<MetadataUpdate> updates,
      @Nullable TableMetadata before,
      boolean succeeded) {
    TableMetadata now = current(id);
    TableMetadata base = before == null ? null : seen.getOrDefault(List.of(actor, id), before);
    String changes = CommitSummary.describe(base, updates);
    // After a failure, a table has the change only if a one-by-one commit was torn.
    if (now != null
        && (succeeded || (!fileOf(now).equals(fileOf(before)) && containsAny(now, updates)))) {
      remember(actor, id, now);
      eventLog.add(
          new Event(Event.Kind.COMMIT, actor, id.toString(), fileOf(before), fileOf(now), changes));
    } else {
      eventLog.add(new Event(Event.Kind.REJECTED, actor, id.toString(), fileOf(base), "", changes));
    }
  }

  private static boolean containsAny(TableMetadata metadata, List<MetadataUpdate> updates) {
    return updates.stream()
        .anyMatch(
            update ->
                (update instanceof MetadataUpdate.AddSchema added
                        && added.schema().sameSchema(metadata.schema()))
                    || (update instanceof MetadataUpdate.AddSnapshot made
                        && metadata.snapshot(made.snapshot().snapshotId()) != null)
                    || (update instanceof MetadataUpdate.SetProperties set
                        && metadata.properties().entrySet().containsAll(set.updated().entrySet())));
  }

  private @Nullable TableMetadata remember(
      String actor, TableIdentifier id, TableMetadata metadata) {
    if (seen.size() > MAX_REMEMBERED) {
      seen.clear();
    }
    return seen.put(List.of(actor, id), metadata);
  }

  private @Nullable TableMetadata current(TableIdentifier id) {
    try {
      return ((HasTableOperations) catalog.loadTable(id)).operations().current();
    } catch (NoSuchTableException | NotFoundException e) {
      return null;
    }
  }

  private static String fileOf(@Nullable TableMetadata metadata) {
    return metadata == null ? "" : TableState.fileName(metadata.metadataFileLocation());
  }
}
