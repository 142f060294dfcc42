package workbook.study.terminal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.course.Block;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.run.transcript.RunningLesson;
import workbook.run.transcript.Transcript;
import workbook.run.workers.ScriptFailure;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.TimeLimit;
import workbook.run.workers.WorkerJShell;
import workbook.run.workers.WorkerSlot;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;

/**
 * The running lesson. A thread of its own talks to the worker, so that the student can read while
 * it starts or replays, and press Ctrl-C while it runs.
 */
final class Bench implements AutoCloseable {
  private static final long POLL_MILLIS = 20;
  private static final int STARTS = 3;

  /** How long code has to obey a stop, before its JVM is killed. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** A block of the lesson's code. */
  record Cell(Script.Step step, Block.Code code) {}

  private final LessonFolder lesson;
  private final Script script;
  private final WorkerSlot slot;
  private final ScriptLimits limits;
  private final Keyboard keyboard;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final List<Cell> done = new ArrayList<>();
  private CompletableFuture<RunningLesson> ready = new CompletableFuture<>();
  private volatile @Nullable RunningLesson opened;
  private boolean touched;
  private boolean interrupted;

  Bench(
      LessonFolder lesson, Script script, WorkerSlot slot, ScriptLimits limits, Keyboard keyboard) {
    this.lesson = lesson;
    this.script = script;
    this.slot = slot;
    this.limits = limits;
    this.keyboard = keyboard;
  }

  /** Starts to run the steps before this one, on a new catalog. */
  void replayTo(int step) {
    done.clear();
    for (Script.Step earlier : script.steps().subList(0, step)) {
      earlier.code().forEach(code -> done.add(new Cell(earlier, code)));
    }
    replay();
  }

  /** Starts to run again all of the lesson that has run, on a new catalog. */
  void replay() {
    // An experiment can change anything in its JVM.
    boolean newWorker = touched;
    touched = false;
    ready = CompletableFuture.supplyAsync(() -> open(newWorker), thread);
    done.forEach(this::queue);
  }

  private RunningLesson open(boolean newWorker) {
    if (newWorker) {
      slot.discard();
    }
    RunningLesson last = opened;
    if (last != null) {
      last.close();
    }
    for (int attempt = 1; ; attempt++) {
      try {
        RunningLesson live = new RunningLesson(lesson, slot, limits, true);
        opened = live;
        return live;
      } catch (WorkbookException e) {
        // Ctrl-C ends a worker that has not yet got as far as ignoring it.
        if (attempt == STARTS || thread.isShutdown()) {
          throw e;
        }
      }
    }
  }

  /** Starts a block whose output nobody waits for. */
  void runAhead(Cell cell) {
    done.add(cell);
    queue(cell);
  }

  private void queue(Cell cell) {
    ready =
        ready.thenApplyAsync(
            live -> {
              live.shell().renewLimits();
              live.run(cell.step(), cell.code());
              return live;
            },
            thread);
  }

  String run(Cell cell) {
    String output = ask(live -> live.run(cell.step(), cell.code()));
    done.add(cell);
    return output;
  }

  /** Runs the student's Java. The listener gets what it prints, and says when that is enough. */
  void experiment(String source, Predicate<String> enough) {
    awaitReady();
    touched = true;
    ask(live -> live.shell().ask(typed(source)), shell -> enough.test(shell.takeOutput()));
  }

  /** Runs Java of the workbook's own that changes nothing, and returns its output with aliases. */
  String view(String source) {
    return ask(
        live -> {
          live.shell().ask(typed(source));
          return live.setAside();
        });
  }

  private static Request typed(String source) {
    return new Request.Eval(source, 1, Request.Dialect.TYPED);
  }

  Transcript record() {
    return awaitReady().transcript(script);
  }

  /** Throws a {@link ScriptFailure} if the job fails or the student stops it. */
  <T> T ask(Function<RunningLesson, T> job) {
    return ask(job, shell -> false);
  }

  private <T> T ask(Function<RunningLesson, T> job, Predicate<WorkerJShell> enough) {
    RunningLesson live = awaitReady();
    live.shell().renewLimits();
    CompletableFuture<T> result = CompletableFuture.supplyAsync(() -> job.apply(live), thread);
    TimeLimit grace = null;
    while (!isDone(result)) {
      if ((enough.test(live.shell()) || keyboard.takeCtrlC()) && grace == null) {
        interrupted = true;
        grace = new TimeLimit(GRACE);
      }
      if (grace != null && grace.passed()) {
        slot.discard();
        result.exceptionally(unused -> null).join();
        throw new ScriptFailure(
            ScriptProblem.of(
                ScriptProblem.Kind.KILLED,
                0,
                "That code would not stop, so its JVM had to be ended."));
      } else if (grace != null) {
        // Again and again, as a stop is lost on code that is still being compiled.
        live.shell().stop();
      }
    }
    return outcome(result);
  }

  private RunningLesson awaitReady() {
    interrupted = false;
    while (!isDone(ready)) {
      if (keyboard.takeCtrlC()) {
        interrupted = true;
        throw new ScriptFailure(ScriptProblem.of(ScriptProblem.Kind.STOPPED, 0, "Stopped."));
      }
    }
    try {
      return outcome(ready);
    } catch (ScriptFailure e) {
      throw broken(e);
    }
  }

  /** The end of a lesson that fails with no help from the student. */
  WorkbookException broken(ScriptFailure failure) {
    return WorkbookException.failed(
        script.source().report(failure.problem().line(), failure.problem().message()));
  }

  private static boolean isDone(Future<?> future) {
    try {
      future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // A failure is reported by whoever takes the outcome.
    } catch (InterruptedException e) {
      throw new Leave(Leave.To.EXIT);
    }
    return future.isDone();
  }

  private static <T> T outcome(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** What failed code printed before it failed. */
  String leftoverOutput() {
    RunningLesson live = opened;
    return live == null || !ready.isDone() ? "" : live.shell().takeOutput();
  }

  /** Whether the student's own code has run since the last replay. */
  boolean touched() {
    return touched;
  }

  /** Whether the last job was told to stop, however it then ended. */
  boolean interrupted() {
    return interrupted;
  }

  Optional<Path> scratch() {
    return Optional.ofNullable(opened).map(RunningLesson::scratch);
  }

  /** Waits for the thread, which could otherwise start a worker in a slot that is closed. */
  @Override
  public void close() {
    thread.shutdownNow();
    try {
      thread.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    slot.discard();
  }
}
