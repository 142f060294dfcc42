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
 * @param patience the longest that we stand still for a rival that a shared lock keeps waiting
 */
record LostCommit(Duration patience) implements Probe {
  @Override
  public String fault() {
    return "acknowledged commit lost";
  }

  @Override
  public boolean shows(Bench bench, int attempt) {
    TableIdentifier id = bench.table("lost");
    Duration wait = waitFor(bench, id, attempt);
    Table before = bench.catalog().loadTable(id);
    Entry ours = Entry.named(before, "ours-" + attempt);
    Entry theirs = Entry.named(before, "theirs-" + attempt);
    List<Future<Errand.Result>> rival = new ArrayList<>();
    Runnable letTheRivalIn =
        () -> {
          rival.add(bench.rivalBegins(id, new Errand.Append(theirs)));
          Rival.await(rival.get(0), wait);
        };
    Table held = bench.client().held(id, letTheRivalIn, unused -> {});

    Set<String> promised = new HashSet<>(Entry.locationsIn(before));
    if (Bench.acknowledged(held.newAppend().appendFile(ours.file())::commit)) {
      promised.add(ours.location());
    }
    if (rival.isEmpty()) {
      throw new IllegalStateException("The commit never came to its swap, so there was no race.");
    }
    Errand.Result result = Rival.finish(rival.get(0));
    if (!result.failure().startsWith(CommitFailedException.class.getSimpleName())) {
      result.orThrow();
      promised.add(theirs.location());
    }
    return !Entry.locationsIn(bench.catalog().loadTable(id)).containsAll(promised);
  }

  /**
   * Only with a lock can the rival be waiting for us. It is then taken to be, once it has needed
   * many times as long as it just did with nobody in its way.
   */
  private Duration waitFor(Bench bench, TableIdentifier id, int attempt) {
    if (!bench.client().target().properties().containsKey(CatalogProperties.LOCK_IMPL)) {
      return patience;
    }
    Entry alone = Entry.named(bench.catalog().loadTable(id), "alone-" + attempt);
    long start = System.nanoTime();
    bench.rivalRuns(id, new Errand.Append(alone)).orThrow();
    Duration ample = Duration.ofNanos(System.nanoTime() - start).multipliedBy(5).plusSeconds(1);
    return ample.compareTo(patience) < 0 ? ample : patience;
  }
}
