package workbook.probe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;

/**
 * The rival appends at the last moment of our append. Whoever was told of success must find their
 * file in the table.
 *
 * @param patience how long we stand still for a rival that a shared lock keeps waiting
 */
record LostCommit(Duration patience) implements Probe {
  @Override
  public String fault() {
    return "acknowledged commit lost";
  }

  @Override
  public boolean shows(Bench bench, int attempt) {
    TableIdentifier id = bench.table("lost");
    Table before = bench.catalog().loadTable(id);
    Entry ours = Entry.named(before, "ours-" + attempt);
    Entry theirs = Entry.named(before, "theirs-" + attempt);
    List<Future<Errand.Result>> rival = new ArrayList<>();
    Runnable letTheRivalIn =
        () -> {
          rival.add(bench.rivalBegins(id, new Errand.Append(theirs)));
          Rival.await(rival.get(0), patience);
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
}
