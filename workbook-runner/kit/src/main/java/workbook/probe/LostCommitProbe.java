package workbook.probe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;

/**
 * The rival appends at the last moment of our append. Whoever was told of success must find their
 * file in the table.
 *
 * @param waitLimit the longest that our commit is paused for a rival that a shared lock keeps
 *     waiting
 */
record LostCommitProbe(Duration waitLimit) implements Probe {
  @Override
  public String fault() {
    return "acknowledged commit lost";
  }

  @Override
  public boolean faultOccurs(ProbeNamespace namespace, int attempt) {
    TableIdentifier id = namespace.table("lost");
    Duration wait = waitFor(namespace, id, attempt);
    Table before = namespace.catalog().loadTable(id);
    DataFileEntry ours = DataFileEntry.named(before, "ours-" + attempt);
    DataFileEntry theirs = DataFileEntry.named(before, "theirs-" + attempt);
    List<Future<RivalRequest.Result>> rival = new ArrayList<>();
    Runnable runRival =
        () -> {
          rival.add(namespace.rivalBegins(id, new RivalRequest.Append(theirs)));
          RivalProcess.await(rival.get(0), wait);
        };
    Table held = namespace.client().held(id, runRival, unused -> {});

    Set<String> acknowledgedFiles = new HashSet<>(DataFileEntry.locationsIn(before));
    if (ProbeNamespace.acknowledged(held.newAppend().appendFile(ours.file())::commit)) {
      acknowledgedFiles.add(ours.location());
    }
    if (rival.isEmpty()) {
      throw new IllegalStateException("The commit never came to its swap, so there was no race.");
    }
    RivalRequest.Result result = RivalProcess.finish(rival.get(0));
    if (!result.failure().startsWith(CommitFailedException.class.getSimpleName())) {
      result.orThrow();
      acknowledgedFiles.add(theirs.location());
    }
    return !DataFileEntry.locationsIn(namespace.catalog().loadTable(id))
        .containsAll(acknowledgedFiles);
  }

  /**
   * Only with a lock can the rival be waiting for us. It is then taken to be, once it has needed
   * many times as long as it just did with nobody in its way.
   */
  private Duration waitFor(ProbeNamespace namespace, TableIdentifier id, int attempt) {
    if (!namespace.client().target().properties().containsKey(CatalogProperties.LOCK_IMPL)) {
      return waitLimit;
    }
    DataFileEntry alone =
        DataFileEntry.named(namespace.catalog().loadTable(id), "alone-" + attempt);
    long start = System.nanoTime();
    namespace.rivalRuns(id, new RivalRequest.Append(alone)).orThrow();
    Duration ample = Duration.ofNanos(System.nanoTime() - start).multipliedBy(5).plusSeconds(1);
    return ample.compareTo(waitLimit) < 0 ? ample : waitLimit;
  }
}
