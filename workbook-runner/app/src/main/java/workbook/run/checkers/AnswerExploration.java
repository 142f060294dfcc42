package workbook.run.checkers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.check.Exploration;
import workbook.check.ExploredRun;
import workbook.kit.Action;
import workbook.races.CommitFault;
import workbook.races.Schedule;
import workbook.races.engine.Actor;
import workbook.races.engine.Scenario;
import workbook.races.engine.ScheduleSearch;
import workbook.races.engine.StepListener;
import workbook.run.workers.ScriptFailure;
import workbook.wire.Request;

/** Explores one call. The answer is the only job, and its steps arrive from the worker. */
final class AnswerExploration implements Exploration {
  static final String ANSWER = "you";

  /** The answer's own time limit ends a step long before this. */
  private static final Duration LONGEST_STEP = Duration.ofDays(365);

  /** A schedule that broke the invariant, which is the cause. */
  static final class WrongSchedule extends AssertionError {
    private static final long serialVersionUID = 1L;

    final transient Schedule schedule;

    WrongSchedule(Schedule schedule, Throwable cause) {
      super(cause.getMessage(), cause);
      this.schedule = schedule;
    }
  }

  private final AnswerUnderTest test;
  private final AnswerCaller caller;
  private final CheckerCatalog catalog;
  private final CheckSettings settings;
  private final List<Actor> rivals = new ArrayList<>();
  private final List<CommitFault> faults = new ArrayList<>();
  private final List<Class<? extends Throwable>> allowed = new ArrayList<>();
  private Action beforeEach = () -> {};
  private boolean stopsAtFiles;
  private String method = "";
  private @Nullable Object[] arguments = {};
  private volatile @Nullable Object result;
  private boolean checked;

  AnswerExploration(
      AnswerUnderTest test, AnswerCaller caller, CheckerCatalog catalog, CheckSettings settings) {
    this.test = test;
    this.caller = caller;
    this.catalog = catalog;
    this.settings = settings;
  }

  @Override
  public Exploration rival(String name, Action rival) {
    if (hasRival(name)) {
      throw WorkbookException.failed("Two rivals are named '" + name + "'. Rename one.");
    }
    rivals.add(
        new Actor(
            name,
            (own, others) -> {
              catalog.outdateHandles();
              rival.run();
            }));
    return this;
  }

  private boolean hasRival(String name) {
    return rivals.stream().anyMatch(rival -> rival.name().equals(name));
  }

  @Override
  public Exploration faults(CommitFault... kinds) {
    faults.addAll(List.of(kinds));
    return this;
  }

  @Override
  public Exploration mayThrow(Class<? extends Throwable> type) {
    allowed.add(type);
    return this;
  }

  @Override
  public Exploration stopAtFiles() {
    stopsAtFiles = true;
    return this;
  }

  @Override
  public Exploration beforeEach(Action reset) {
    beforeEach = reset;
    return this;
  }

  @Override
  public Exploration call(String name, @Nullable Object... given) {
    method = name;
    arguments = given.clone();
    return this;
  }

  @Override
  public void check(Consumer<ExploredRun> invariant) {
    if (method.isEmpty()) {
      throw WorkbookException.failed(
          "explore() has nothing to call. Add .call(method, arguments).");
    }
    checked = true;
    Request.Call request = caller.request(method, arguments, stopsAtFiles);
    Runnable restore = test.saveState();
    Scenario scenario =
        new Scenario(
            List.of(new Actor(ANSWER, (own, others) -> run(request, own, others))),
            rivals,
            faults,
            stopsAtFiles,
            LONGEST_STEP,
            () -> {
              restore.run();
              CheckerActions.run(beforeEach);
            },
            schedule -> judge(schedule, invariant));
    List<Schedule> tried =
        new ScheduleSearch(scenario, true).untilWrong(settings.bound(), settings.seed());
    test.countSchedules(tried.size());
    Schedule last = tried.get(tried.size() - 1);
    if (last.failure().isPresent()) {
      throw new WrongSchedule(last, last.failure().get());
    }
    if (!rivals.isEmpty() && tried.stream().allMatch(schedule -> schedule.rivals().isEmpty())) {
      test.note("No rival ever ran, since the answer neither refreshed nor committed.");
    }
    ScheduleSearch.neverStruck(faults, settings.bound(), tried).ifPresent(test::note);
    restore.run();
    CheckerActions.run(beforeEach);
  }

  boolean isChecked() {
    return checked;
  }

  /** Whatever the checker does to a table while the answer runs is a rival's doing. */
  private void run(Request.Call request, StepListener own, StepListener others) {
    result = null;
    catalog.whileWatchedBy(others, () -> result = caller.call(request, own));
  }

  private void judge(Schedule schedule, Consumer<ExploredRun> invariant) {
    Run run = new Run(schedule);
    Throwable thrown = schedule.thrownBy(ANSWER).orElse(null);
    if (thrown != null && allowed.stream().noneMatch(run::threw)) {
      if (thrown instanceof ScriptFailure failure) {
        throw test.mistakeOf(failure.problem());
      } else if (thrown instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) thrown;
    }
    catalog.outdateHandles();
    invariant.accept(run);
  }

  private final class Run implements ExploredRun {
    private final Schedule schedule;

    Run(Schedule schedule) {
      this.schedule = schedule;
    }

    @Override
    public boolean returned() {
      return !crashed() && schedule.thrownBy(ANSWER).isEmpty();
    }

    @Override
    public @Nullable Object result() {
      return returned() ? result : null;
    }

    @Override
    public <T> T result(Class<T> type) {
      return test.requireType(type, method, result());
    }

    @Override
    public boolean threw(Class<? extends Throwable> type) {
      return schedule.thrownBy(ANSWER).orElse(null) instanceof ScriptFailure failure
          && test.isThrownByMethod(failure.problem(), type);
    }

    @Override
    public boolean crashed() {
      return schedule.crashed(ANSWER);
    }

    @Override
    public boolean ran(String rival) {
      if (!hasRival(rival)) {
        throw WorkbookException.failed("The checker has no rival named '" + rival + "'.");
      }
      return schedule.rivals().contains(rival);
    }

    @Override
    public List<CommitFault> faults() {
      return schedule.faults();
    }
  }
}
