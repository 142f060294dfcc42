package example;

import static example.Batches.LEDGER;
import static example.Batches.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import workbook.races.Bound;
import workbook.races.CommitFault;
import workbook.races.Explorer;

/**
 * Small random programs run under the explorer on real Iceberg, and in a model that tries every
 * interleaving by plain recursion. A table's value is the list of those who have written to it.
 */
class BruteForceTest {
  private static final List<TableIdentifier> TABLES = List.of(ORDERS, LEDGER);

  /** Reads a table. With {@code writes}, a second step then swaps in the value plus a name. */
  record Action(int table, boolean writes) {}

  record Program(List<List<Action>> jobs, List<Action> rival, boolean losesReplies) {}

  @Provide
  Arbitrary<Program> programs() {
    Arbitrary<Action> action =
        Combinators.combine(Arbitraries.of(0, 0, 1), Arbitraries.of(true, true, false))
            .as(Action::new);
    return Combinators.combine(
            action.list().ofMinSize(1).ofMaxSize(2).list().ofMinSize(1).ofMaxSize(3),
            action.list().ofMaxSize(1),
            Arbitraries.of(true, false))
        .as(Program::new)
        .filter(program -> program.jobs().stream().mapToInt(List::size).sum() <= 3);
  }

  @Property(tries = 40, seed = "13")
  void findsTheOutcomesOfEveryInterleaving(@ForAll("programs") Program program) {
    Set<String> expected = new HashSet<>();
    new Model(program).tryEveryMove(expected);
    assertThat(outcomes(program, 99, true)).isEqualTo(expected);
  }

  @Property(tries = 25, seed = "14")
  void skippingLosesNoOutcomeWithinABound(@ForAll("programs") Program program) {
    for (int bound = 1; bound <= 2; bound++) {
      assertThat(outcomes(program, bound, true)).isEqualTo(outcomes(program, bound, false));
    }
  }

  private static Set<String> outcomes(Program program, int disturbances, boolean skips) {
    Map<String, String> seen = new ConcurrentSkipListMap<>();
    Explorer explorer =
        Explorer.on(Batches.inMemory()).bound(new Bound(disturbances, 0)).beforeEach(seen::clear);
    for (int i = 0; i < program.jobs().size(); i++) {
      explorer.job("j" + i, job("j" + i, program.jobs().get(i), seen));
    }
    if (!program.rival().isEmpty()) {
      explorer.rival("r", job("r", program.rival(), seen));
    }
    if (program.losesReplies()) {
      explorer.faults(CommitFault.REPLY_LOST);
    }
    Set<String> outcomes = new HashSet<>();
    assertThat(
            (skips ? explorer : explorer.keepEquivalentOrders())
                .tryAll(
                    (given, schedule) ->
                        outcomes.add(
                            seen
                                + " "
                                + TABLES.stream()
                                    .map(id -> valueOf(load(given, id).current()))
                                    .toList())))
        .allMatch(schedule -> schedule.failure().isEmpty());
    return outcomes;
  }

  private static Explorer.Job job(String name, List<Action> actions, Map<String, String> seen) {
    return catalog -> {
      for (Action action : actions) {
        TableOperations ops = load(catalog, TABLES.get(action.table()));
        TableMetadata base = ops.current();
        seen.merge(name, "<" + valueOf(base) + ">", String::concat);
        if (action.writes()) {
          String told = "won";
          try {
            ops.commit(base, base.replaceProperties(Map.of("value", valueOf(base) + name)));
          } catch (CommitFailedException e) {
            told = "lost";
          } catch (CommitStateUnknownException e) {
            told = "unknown";
          }
          seen.merge(name, told, String::concat);
        }
      }
    };
  }

  private static TableOperations load(Catalog catalog, TableIdentifier id) {
    return ((HasTableOperations) catalog.loadTable(id)).operations();
  }

  private static String valueOf(TableMetadata metadata) {
    return metadata.property("value", "");
  }

  private static final class Model {
    final Program program;
    final List<String> values = new ArrayList<>(List.of("", ""));
    final Map<String, String> seen = new TreeMap<>();
    final Map<String, Integer> done = new TreeMap<>();
    final Map<String, String> toSwapFrom = new TreeMap<>();

    Model(Program program) {
      this.program = program;
    }

    Model copy() {
      Model copy = new Model(program);
      copy.values.clear();
      copy.values.addAll(values);
      copy.seen.putAll(seen);
      copy.done.putAll(done);
      copy.toSwapFrom.putAll(toSwapFrom);
      return copy;
    }

    boolean hasMore(String name, List<Action> actions) {
      return done.getOrDefault(name, 0) < actions.size();
    }

    Model step(String name, List<Action> actions, String whenWon) {
      Action action = actions.get(done.getOrDefault(name, 0));
      String now = values.get(action.table());
      String base = toSwapFrom.remove(name);
      if (base == null) {
        seen.merge(name, "<" + now + ">", String::concat);
        if (action.writes()) {
          toSwapFrom.put(name, now);
          return this;
        }
      } else {
        seen.merge(name, base.equals(now) ? whenWon : "lost", String::concat);
        values.set(action.table(), base.equals(now) ? now + name : now);
      }
      done.merge(name, 1, Integer::sum);
      return this;
    }

    void tryEveryMove(Set<String> outcomes) {
      boolean ended = true;
      for (int i = 0; i < program.jobs().size(); i++) {
        List<Action> actions = program.jobs().get(i);
        if (hasMore("j" + i, actions)) {
          ended = false;
          copy().step("j" + i, actions, "won").tryEveryMove(outcomes);
          if (program.losesReplies() && toSwapFrom.containsKey("j" + i)) {
            copy().step("j" + i, actions, "unknown").tryEveryMove(outcomes);
          }
        }
      }
      if (ended) {
        outcomes.add(seen + " " + values);
      } else if (hasMore("r", program.rival())) {
        Model next = copy();
        while (next.hasMore("r", program.rival())) {
          next.step("r", program.rival(), "won");
        }
        next.tryEveryMove(outcomes);
      }
    }
  }
}
