package workbook.run.workers;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import workbook.wire.ScriptProblem;

/** The end of a time limit. */
public final class TimeLimit {
  private final Duration limit;
  private final AtomicLong endNanos;
  private volatile boolean paused;

  public TimeLimit(Duration limit) {
    this.limit = limit;
    this.endNanos = new AtomicLong(System.nanoTime() + limit.toNanos());
  }

  public long remainingNanos() {
    return paused ? limit.toNanos() : endNanos.get() - System.nanoTime();
  }

  public boolean passed() {
    return remainingNanos() <= 0;
  }

  /** Does work that the script is not charged for, such as starting a JVM. */
  public <T> T notCounting(Supplier<T> work) {
    long start = System.nanoTime();
    paused = true;
    try {
      return work.get();
    } finally {
      endNanos.addAndGet(System.nanoTime() - start);
      paused = false;
    }
  }

  /** Gives the whole time anew, or what is left of an outer limit. A limit that passed stays so. */
  public void renewWithin(TimeLimit outer) {
    if (!passed()) {
      endNanos.set(System.nanoTime() + Math.min(limit.toNanos(), outer.remainingNanos()));
    }
  }

  public ScriptProblem exceeded(int line) {
    return ScriptProblem.of(
        ScriptProblem.Kind.TIMED_OUT,
        line,
        "Still running after "
            + Math.max(1, limit.toSeconds())
            + " s. Look for a loop or a wait that never ends, or raise --timeout.");
  }
}
