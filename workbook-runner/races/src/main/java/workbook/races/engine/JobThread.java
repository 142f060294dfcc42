package workbook.races.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/** A job in one schedule, on a thread that goes on only when it is told to. */
final class JobThread implements StepListener {
  /** More than any sensible job takes on a table that is made for a test. */
  private static final int MAX_STEPS = 5000;

  /** Unwinds a job that is not to go on. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1L;
  }

  private final Actor job;
  private final boolean stopsAtFiles;
  private final Duration longestStep;
  private final BiConsumer<PendingStep, StepResult> recorder;

  private @Nullable PendingStep waitingAt;
  private @Nullable PendingStep underWay;
  private @Nullable CommitFault nextFault;
  private @Nullable CommitFault lastingFault;
  private @Nullable Throwable thrown;
  private int steps;
  private boolean ended;
  private boolean abandoned;

  JobThread(Actor job, Scenario scenario, BiConsumer<PendingStep, StepResult> recorder) {
    this.job = job;
    this.stopsAtFiles = scenario.stopsAtFiles();
    this.longestStep = scenario.longestStep();
    this.recorder = recorder;
  }

  /** Runs the job up to its first step. */
  void start(StepListener others) {
    Thread thread = new Thread(() -> end(outcome(others)), "job " + job.name());
    thread.setDaemon(true);
    thread.start();
    awaitStop();
  }

  private @Nullable Throwable outcome(StepListener others) {
    try {
      job.body().run(this, others);
      return null;
    } catch (Throwable e) {
      return e;
    }
  }

  private synchronized void end(@Nullable Throwable outcome) {
    thrown = outcome;
    ended = true;
    waitingAt = null;
    notifyAll();
  }

  /** Lets the job take its step, and run up to the next. The fault strikes at its next swap. */
  synchronized void proceed(@Nullable CommitFault fault) {
    nextFault = fault == null ? nextFault : fault;
    waitingAt = null;
    notifyAll();
    awaitStop();
  }

  private synchronized void awaitStop() {
    long start = System.nanoTime();
    try {
      while (waitingAt == null && !ended && !abandoned) {
        long left = longestStep.toNanos() - (System.nanoTime() - start);
        if (left <= 0) {
          throw new IllegalStateException(
              job.name()
                  + " neither ends nor comes to a step. Jobs run one at a time, so one must not"
                  + " wait for another, or for a lock that another holds.");
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Exploring was interrupted", e);
    }
  }

  @Override
  public synchronized @Nullable CommitFault before(PendingStep step) {
    if (++steps > MAX_STEPS) {
      abandon();
    }
    if (!abandoned && !ended && stopsAt(step)) {
      waitingAt = step;
      notifyAll();
      boolean interrupted = false;
      while (waitingAt != null && !abandoned) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    if (abandoned) {
      throw new Abandoned();
    }
    underWay = step;
    if (step.kind() != PendingStep.Kind.SWAP) {
      return null;
    }
    CommitFault fault = nextFault;
    nextFault = null;
    return fault;
  }

  /** A step that is bound to fail is the same wherever it comes. */
  private boolean stopsAt(PendingStep step) {
    return step.isOnPointer() ? lastingFault == null : stopsAtFiles && !crashed();
  }

  @Override
  public synchronized void after(StepResult result) {
    if (!crashed() && !ended && !abandoned) {
      recorder.accept(requireNonNull(underWay), result);
    }
    if (lastingFault == null && Faults.lasts(result.fault())) {
      lastingFault = result.fault();
    }
  }

  /** Makes each step throw from now on, also in threads that the job has left running. */
  synchronized void abandon() {
    abandoned = true;
    waitingAt = null;
    notifyAll();
  }

  synchronized @Nullable PendingStep waitingAt() {
    return waitingAt;
  }

  synchronized boolean crashed() {
    return Faults.isCrash(lastingFault);
  }

  synchronized @Nullable Throwable thrown() {
    return thrown;
  }

  synchronized @Nullable AssertionError endless() {
    return steps <= MAX_STEPS
        ? null
        : new AssertionError(
            job.name()
                + " took "
                + MAX_STEPS
                + " steps, and was stopped. Does a loop never give up?");
  }
}
