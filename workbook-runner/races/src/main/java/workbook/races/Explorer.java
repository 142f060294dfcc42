package workbook.races;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Catalog;
import workbook.races.engine.Actor;
import workbook.races.engine.CallSite;
import workbook.races.engine.Scenario;
import workbook.races.engine.ScheduleSearch;
import workbook.races.engine.SteppedCatalog;
import workbook.races.engine.Stepper;
import workbook.races.engine.UndoLog;

/**
 * Runs jobs against a catalog in many orders of events, and checks an invariant after each.
 *
 * <pre>{@code
 * Explorer.on(catalog)
 *     .job("first", given -> loadOnce(given, "batch-7"))
 *     .job("second", given -> loadOnce(given, "batch-7"))
 *     .faults(CommitFault.REPLY_LOST)
 *     .check((given, schedule) -> assertEquals(1, timesLoaded(given, "batch-7")));
 * }</pre>
 *
 * <p>A job stops before each read and each swap of a table's pointer, and one job runs at a time.
 * After each schedule, the tables that were used and their files are put back as they were. That
 * undoes anybody else's commits too, so use a catalog that is only for the test.
 *
 * @since 1.1
 */
public final class Explorer {
  /** No verdict depends on it: it only ends a test whose jobs wait for each other. */
  private static final Duration LONGEST_STEP = Duration.ofMinutes(5);

  /**
   * Code to explore. Only what it does through the catalog that it is given can be seen.
   *
   * @since 1.1
   */
  @FunctionalInterface
  public interface Job {
    /** Runs once in each schedule. */
    void run(Catalog catalog) throws Exception;
  }

  /**
   * What must hold when all jobs have ended.
   *
   * @since 1.1
   */
  @FunctionalInterface
  public interface Invariant {
    /** Throws if it does not hold. What it changes through this catalog is put back too. */
    void check(Catalog catalog, Schedule schedule) throws Exception;
  }

  private final Catalog catalog;
  private final UndoLog undo;
  private final List<Actor> jobs = new ArrayList<>();
  private final List<Actor> rivals = new ArrayList<>();
  private final List<CommitFault> faults = new ArrayList<>();
  private final List<Class<? extends Throwable>> allowed = new ArrayList<>();
  private Runnable beforeEach = () -> {};
  private boolean stopsAtFiles;
  private boolean skipsEquivalent = true;
  private Bound bound = Bound.DEFAULT;
  private long seed = 1;

  private Explorer(Catalog catalog) {
    this.catalog = catalog;
    this.undo = new UndoLog(catalog);
  }

  /** Every schedule starts from the state that this catalog is in when exploring begins. */
  public static Explorer on(Catalog catalog) {
    return new Explorer(catalog);
  }

  /** Adds a job, which runs in every schedule and can be stopped before each of its steps. */
  public Explorer job(String name, Job job) {
    jobs.add(actor(name, job));
    return this;
  }

  /** Adds a rival, which runs at most once: whole, between two steps, and with no fault. */
  public Explorer rival(String name, Job rival) {
    rivals.add(actor(name, rival));
    return this;
  }

  /** Lets these faults strike at any swap of a job. */
  public Explorer faults(CommitFault... kinds) {
    faults.addAll(List.of(kinds));
    return this;
  }

  /** Lets a job end in this type of exception. Any other makes the schedule wrong. */
  public Explorer mayThrow(Class<? extends Throwable> type) {
    allowed.add(type);
    return this;
  }

  /** Also stops a job before it lists, opens or deletes a file, for code that cleans up. */
  public Explorer stopAtFiles() {
    stopsAtFiles = true;
    return this;
  }

  /** Also tries orders that differ only in steps that cannot affect each other, such as reads. */
  public Explorer keepEquivalentOrders() {
    skipsEquivalent = false;
    return this;
  }

  /** Runs before each schedule, to reset what the test keeps outside the catalog. */
  public Explorer beforeEach(Runnable reset) {
    beforeEach = reset;
    return this;
  }

  /** Replaces {@link Bound#DEFAULT}. */
  public Explorer bound(Bound limit) {
    bound = limit;
    return this;
  }

  /** Chooses the bound's samples. It is 1 unless set. */
  public Explorer seed(long value) {
    seed = value;
    return this;
  }

  /**
   * Tries the schedules within the bound, those with the fewest disturbances first.
   *
   * @return how many were tried
   * @throws ScheduleFailure for the first one that is wrong
   */
  public int check(Invariant invariant) {
    List<Schedule> tried = search(invariant, search -> search.untilWrong(bound, seed));
    tried.forEach(Explorer::requireRight);
    Optional<String> unused = ScheduleSearch.neverStruck(faults, bound, tried);
    if (unused.isPresent()) {
      throw new AssertionError(
          unused.get() + " A job must commit through the catalog that it is given.");
    }
    return tried.size();
  }

  /** Tries all schedules within the bound, and returns them, the wrong ones too. */
  public List<Schedule> tryAll(Invariant invariant) {
    return search(invariant, search -> search.all(bound, seed));
  }

  /**
   * Runs the one schedule with this {@link Schedule#id}, given the same jobs and rivals.
   *
   * @throws ScheduleFailure if it is wrong
   */
  public Schedule replay(String id, Invariant invariant) {
    Schedule schedule = search(invariant, search -> search.replay(id));
    requireRight(schedule);
    return schedule;
  }

  private static void requireRight(Schedule schedule) {
    if (schedule.failure().isPresent()) {
      throw new ScheduleFailure(schedule, schedule.failure().get());
    }
  }

  private Actor actor(String name, Job job) {
    if (Stream.concat(jobs.stream(), rivals.stream()).anyMatch(old -> old.name().equals(name))) {
      throw new IllegalArgumentException("Two are named '" + name + "'. Give each its own name.");
    }
    return new Actor(
        name,
        (own, others) -> {
          Stepper stepper = new Stepper();
          stepper.start(own, CallSite::placeOf, stopsAtFiles);
          job.run(new SteppedCatalog(catalog, stepper, undo));
        });
  }

  private <T> T search(Invariant invariant, Function<ScheduleSearch, T> how) {
    if (jobs.isEmpty()) {
      throw new IllegalStateException("There is nothing to explore. Add a job(name, code).");
    }
    Runnable reset =
        () -> {
          undo.undo();
          beforeEach.run();
        };
    Scenario scenario =
        new Scenario(
            jobs, rivals, faults, stopsAtFiles, LONGEST_STEP, reset, run -> judge(run, invariant));
    try {
      return how.apply(new ScheduleSearch(scenario, skipsEquivalent));
    } finally {
      undo.undo();
    }
  }

  private void judge(Schedule schedule, Invariant invariant) throws Exception {
    if (schedule.steps().stream().noneMatch(step -> isJob(step.actor()))) {
      throw new AssertionError(
          "No job read or committed a table. A job must use the catalog that it is given.");
    }
    for (Actor job : jobs) {
      Optional<Throwable> thrown = schedule.thrownBy(job.name());
      if (thrown.isPresent() && allowed.stream().noneMatch(type -> type.isInstance(thrown.get()))) {
        throw new AssertionError(
            job.name() + " threw " + thrown.get() + "\nIf it may, say so with mayThrow.",
            thrown.get());
      }
    }
    invariant.check(new SteppedCatalog(catalog, new Stepper(), undo), schedule);
  }

  private boolean isJob(String name) {
    return jobs.stream().anyMatch(job -> job.name().equals(name));
  }
}
