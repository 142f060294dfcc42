package workbook.races.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;
import workbook.races.Schedule;

/**
 * Runs one schedule. Code need not take the same steps each time: a choice that no longer fits
 * takes effect at the next chance or not at all, and the outcome is judged all the same.
 */
final class ScheduleRun {
  /**
   * What could have been chosen before a move.
   *
   * @param plainJob the job that goes on if nothing is chosen
   * @param waiting each job that has not ended, with its next step
   */
  record ChoicePoint(
      int position,
      int plainJob,
      Map<Integer, PendingStep.Kind> waiting,
      List<Integer> rivalsLeft) {}

  private final Scenario scenario;
  private final Deque<Choice> choices;
  private final RecordedSchedule schedule;
  private final List<JobThread> jobs = new ArrayList<>();
  private final List<Integer> rivalsLeft;
  private final List<ChoicePoint> stops = new ArrayList<>();
  private final List<Move> moves = new ArrayList<>();
  private final AtomicReference<Footprint> touched = new AtomicReference<>(Footprint.NONE);
  private int running;

  ScheduleRun(Scenario scenario, List<Choice> choices) {
    this.scenario = scenario;
    this.choices = new ArrayDeque<>(choices);
    this.schedule = new RecordedSchedule(Choice.idOf(choices));
    this.rivalsLeft =
        new ArrayList<>(IntStream.range(0, scenario.rivals().size()).boxed().toList());
  }

  Schedule run() {
    scenario.reset().run();
    try {
      scenario.jobs().forEach(this::start);
      for (var waiting = waiting(); !waiting.isEmpty(); waiting = waiting()) {
        running = waiting.containsKey(running) ? running : waiting.firstKey();
        stops.add(new ChoicePoint(moves.size(), running, waiting, List.copyOf(rivalsLeft)));
        touched.set(Footprint.NONE);
        Choice next = choices.peek();
        moves.add(
            next != null && next.position() <= moves.size()
                ? follow(choices.remove())
                : step(null));
      }
    } finally {
      jobs.forEach(JobThread::abandon);
    }
    judge();
    return schedule;
  }

  private void start(Actor actor) {
    JobThread job =
        new JobThread(
            actor,
            scenario,
            (step, result) -> {
              touched.updateAndGet(footprint -> footprint.plus(step, result));
              if (step.isOnPointer() || scenario.stopsAtFiles()) {
                schedule.addStep(actor.name(), step, result);
              }
            });
    jobs.add(job);
    job.start(new RivalListener());
  }

  private SortedMap<Integer, PendingStep.Kind> waiting() {
    SortedMap<Integer, PendingStep.Kind> waiting = new TreeMap<>();
    for (int i = 0; i < jobs.size(); i++) {
      PendingStep step = jobs.get(i).waitingAt();
      if (step != null) {
        waiting.put(i, step.kind());
      }
    }
    return waiting;
  }

  private Move follow(Choice choice) {
    if (choice.rival()) {
      return rivalsLeft.remove(Integer.valueOf(choice.index()))
          ? rival(choice.index())
          : step(null);
    } else if (jobs.get(choice.index()).waitingAt() == null) {
      return step(null);
    }
    running = choice.index();
    return step(choice.fault());
  }

  private Move step(@Nullable CommitFault fault) {
    JobThread job = jobs.get(running);
    job.proceed(fault);
    return new Move(false, running, fault, requireNonNull(touched.get()), job.waitingAt() == null);
  }

  /** If the rival fails, the jobs still run to their ends. */
  private Move rival(int index) {
    Actor rival = scenario.rivals().get(index);
    StepListener listener = new RivalListener();
    schedule.startRival(rival.name());
    try {
      rival.body().run(listener, listener);
    } catch (Exception | AssertionError e) {
      schedule.fail(e);
    }
    schedule.endRival();
    Footprint seen = requireNonNull(touched.get());
    // A rival that touched no table did something that cannot be seen from here.
    return new Move(
        true, index, null, seen.equals(Footprint.NONE) ? Footprint.ANYTHING : seen, true);
  }

  private void judge() {
    for (int i = 0; i < jobs.size(); i++) {
      JobThread job = jobs.get(i);
      schedule.addOutcome(scenario.jobs().get(i).name(), job.thrown(), job.crashed());
      AssertionError endless = job.endless();
      if (endless != null) {
        schedule.fail(endless);
      }
    }
    if (schedule.failure().isEmpty()) {
      try {
        scenario.judge().judge(schedule);
      } catch (Exception | AssertionError e) {
        schedule.fail(e);
      }
    }
  }

  List<ChoicePoint> stops() {
    return stops;
  }

  List<Move> moves() {
    return moves;
  }

  /** Notes steps, and never holds one up. */
  private final class RivalListener implements StepListener {
    private volatile @Nullable PendingStep underWay;

    @Override
    public @Nullable CommitFault before(PendingStep step) {
      underWay = step;
      return null;
    }

    @Override
    public void after(StepResult result) {
      PendingStep step = requireNonNull(underWay);
      touched.updateAndGet(footprint -> footprint.plus(step, result));
      if (step.kind() == PendingStep.Kind.SWAP && result.done()) {
        schedule.addRivalCommit(step, result);
      }
    }
  }
}
