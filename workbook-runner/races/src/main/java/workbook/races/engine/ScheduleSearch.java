package workbook.races.engine;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.races.Bound;
import workbook.races.CommitFault;
import workbook.races.Schedule;

/**
 * Tries schedules by their number of disturbances. Each new schedule is one that has run, with one
 * more choice after its last.
 */
public final class ScheduleSearch {
  /** Rivals, then jobs, in the order that they were added, then faults; each from early to late. */
  private final Comparator<Choice> simplestFirst;

  private final Scenario scenario;
  private final boolean skipsEquivalent;
  private final MoveOrders orders;
  private final Map<Integer, List<Candidate>> byDisturbances = new HashMap<>();

  private record Candidate(List<Choice> earlier, MoveOrders.Order order, Choice last) {
    /** A job that looks for its commit after such a fault is most often misled by a rival there. */
    boolean isRivalRightAfterUnknownOutcome() {
      Choice before = earlier.isEmpty() ? last : earlier.get(earlier.size() - 1);
      return last.rival()
          && before.position() == last.position() - 1
          && Faults.hidesOutcome(before.fault());
    }
  }

  public ScheduleSearch(Scenario scenario, boolean skipsEquivalent) {
    this.scenario = scenario;
    this.skipsEquivalent = skipsEquivalent;
    this.orders = new MoveOrders(scenario.jobs().size());
    this.simplestFirst =
        Comparator.<Choice>comparingInt(
                choice -> choice.fault() == null ? -1 : scenario.faults().indexOf(choice.fault()))
            .thenComparing(choice -> !choice.rival())
            .thenComparingInt(Choice::index)
            .thenComparingInt(Choice::position);
  }

  /** The schedules that were tried. Only the last can be wrong. */
  public List<Schedule> untilWrong(Bound bound, long seed) {
    return search(bound, seed, true);
  }

  public List<Schedule> all(Bound bound, long seed) {
    return search(bound, seed, false);
  }

  public Schedule replay(String id) {
    return new ScheduleRun(scenario, Choice.parse(id, scenario)).run();
  }

  /** Says so if faults were asked for, and no schedule had a swap for them to strike at. */
  public static Optional<String> neverStruck(
      List<CommitFault> faults, Bound bound, List<Schedule> tried) {
    return !faults.isEmpty()
            && bound.disturbances() > 0
            && tried.stream().allMatch(schedule -> schedule.faults().isEmpty())
        ? Optional.of("No fault ever struck, since no schedule came to a commit.")
        : Optional.empty();
  }

  private List<Schedule> search(Bound bound, long seed, boolean stopsAtWrong) {
    long most = bound.disturbances() + (bound.samples() > 0 ? 1L : 0L);
    List<Schedule> tried = new ArrayList<>(List.of(run(List.of(), 0, most)));
    for (int disturbances = 1; disturbances <= most && !byDisturbances.isEmpty(); disturbances++) {
      List<Candidate> candidates =
          Optional.ofNullable(byDisturbances.remove(disturbances)).orElseGet(ArrayList::new);
      boolean sampling = disturbances > bound.disturbances();
      if (sampling) {
        candidates = inOrderOfSampling(candidates, seed);
      }
      int samples = 0;
      for (Candidate next : candidates) {
        boolean isSample = sampling && !next.isRivalRightAfterUnknownOutcome();
        if ((stopsAtWrong && tried.get(tried.size() - 1).failure().isPresent())
            || (isSample && samples == bound.samples())) {
          return tried;
        } else if (!skipsEquivalent || !next.order().leadsToKnownState(next.last())) {
          List<Choice> choices = new ArrayList<>(next.earlier());
          choices.add(next.last());
          tried.add(run(choices, disturbances, most));
          samples += isSample ? 1 : 0;
        }
      }
    }
    return tried;
  }

  /** Those that are always tried keep their order, so that the seed cannot change their verdict. */
  private static List<Candidate> inOrderOfSampling(List<Candidate> candidates, long seed) {
    Map<Boolean, List<Candidate>> always =
        candidates.stream().collect(partitioningBy(Candidate::isRivalRightAfterUnknownOutcome));
    List<Candidate> others = new ArrayList<>(always.getOrDefault(false, List.of()));
    Collections.shuffle(others, new Random(seed));
    return Stream.concat(always.getOrDefault(true, List.of()).stream(), others.stream()).toList();
  }

  private Schedule run(List<Choice> choices, int disturbances, long most) {
    ScheduleRun run = new ScheduleRun(scenario, choices);
    Schedule schedule = run.run();
    MoveOrders.Order order = orders.of(run.moves());
    int first = choices.isEmpty() ? 0 : choices.get(choices.size() - 1).position() + 1;
    // From a known state on, an earlier run has offered the same choices.
    int last = skipsEquivalent ? order.visitFrom(Math.max(0, first - 1)) : Integer.MAX_VALUE;
    List<Choice> further = new ArrayList<>();
    for (ScheduleRun.ChoicePoint stop : run.stops()) {
      if (stop.position() >= first && stop.position() <= last) {
        further.addAll(choicesAt(stop));
      }
    }
    further.sort(simplestFirst);
    for (Choice choice : further) {
      int total = disturbances + costOf(choice, run.stops().get(choice.position()));
      if (total <= most) {
        byDisturbances
            .computeIfAbsent(total, unused -> new ArrayList<>())
            .add(new Candidate(choices, order, choice));
      }
    }
    return schedule;
  }

  private List<Choice> choicesAt(ScheduleRun.ChoicePoint stop) {
    List<Choice> choices = new ArrayList<>();
    stop.rivalsLeft().forEach(rival -> choices.add(new Choice(stop.position(), true, rival, null)));
    stop.waiting()
        .forEach(
            (job, kind) -> {
              if (job != stop.plainJob()) {
                choices.add(jobAt(stop, job, null));
              }
              if (kind == PendingStep.Kind.SWAP) {
                scenario.faults().forEach(fault -> choices.add(jobAt(stop, job, fault)));
              }
            });
    return choices;
  }

  private static Choice jobAt(ScheduleRun.ChoicePoint stop, int job, @Nullable CommitFault fault) {
    return new Choice(stop.position(), false, job, fault);
  }

  private static int costOf(Choice choice, ScheduleRun.ChoicePoint stop) {
    boolean switches = choice.rival() || choice.index() != stop.plainJob();
    return (switches ? 1 : 0) + (choice.fault() == null ? 0 : 1);
  }
}
