package workbook.races.engine;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;
import workbook.races.engine.PendingStep.Kind;

/**
 * One actor's side of exploring. It announces each step, carries it out when the listener allows,
 * and lets a fault strike. With no listener it only carries steps out.
 */
public final class Stepper {
  private record Watch(
      StepListener listener, Function<StackTraceElement[], String> place, boolean seesOpens) {}

  private final AtomicInteger generation = new AtomicInteger();
  private volatile @Nullable Watch watch;
  private volatile @Nullable CommitFault lasting;
  // A catalog reads and deletes files inside a step, also on other threads. Those are no steps.
  private volatile boolean insideCatalog;

  /** From now on the listener hears of each step. Opening a file is one only if asked for. */
  public void start(
      StepListener listener, Function<StackTraceElement[], String> place, boolean seesOpens) {
    lasting = null;
    watch = new Watch(listener, place, seesOpens);
  }

  public void stop() {
    watch = null;
    lasting = null;
  }

  /** Makes each of the actor's table handles read its pointer again at its next use. */
  public void outdateHandles() {
    generation.incrementAndGet();
  }

  int generation() {
    return generation.get();
  }

  /** Reads a table's pointer. */
  public <T extends @Nullable Object> T read(
      String table, Supplier<T> real, Function<T, String> version) {
    Watch now = watch;
    if (now == null) {
      return real.get();
    }
    synchronized (this) {
      if (insideCatalog) {
        return real.get();
      }
      announce(now, Kind.READ, List.of(table));
      StepResult result = new StepResult(false, "", "", lasting);
      try {
        strike(lasting);
        T read = inCatalog(real);
        result = new StepResult(true, "", version.apply(read), null);
        return read;
      } finally {
        now.listener().after(result);
      }
    }
  }

  /** Swaps the pointers of these tables. */
  public <T extends @Nullable Object> T swap(
      List<String> tables, Supplier<String> change, Function<T, String> version, Supplier<T> real) {
    Watch now = watch;
    if (now == null) {
      return real.get();
    }
    synchronized (this) {
      if (insideCatalog) {
        return real.get();
      }
      CommitFault chosen = announce(now, Kind.SWAP, tables);
      CommitFault fault = lasting != null ? lasting : chosen;
      boolean done = false;
      String made = "";
      CommitFault struck = null;
      try {
        if (lasting != null || (fault != null && !Faults.commitsFirst(fault))) {
          struck = fault;
          strike(fault);
        }
        T swapped = inCatalog(real);
        done = true;
        made = version.apply(swapped);
        struck = fault;
        strike(fault);
        return swapped;
      } finally {
        lasting = Faults.lasts(struck) ? struck : null;
        now.listener().after(new StepResult(done, change.get(), made, struck));
      }
    }
  }

  /** Lists, opens or deletes. */
  public <T extends @Nullable Object> T onFile(Kind kind, String location, Supplier<T> real) {
    Watch now = watch;
    if (now == null || insideCatalog || (kind == Kind.OPEN && !now.seesOpens())) {
      return real.get();
    }
    synchronized (this) {
      announce(now, kind, List.of(location));
      boolean done = false;
      try {
        requireAlive();
        T value = inCatalog(real);
        done = true;
        return value;
      } finally {
        now.listener().after(new StepResult(done, "", "", null));
      }
    }
  }

  public void delete(String location, Runnable real) {
    boolean unused =
        onFile(
            Kind.DELETE,
            location,
            () -> {
              real.run();
              return true;
            });
  }

  /** For acts that are no steps, and that a dead process still cannot do. */
  public void requireAlive() {
    if (Faults.isCrash(lasting)) {
      throw new Faults.ProcessDied();
    }
  }

  private <T extends @Nullable Object> T inCatalog(Supplier<T> real) {
    insideCatalog = true;
    try {
      return real.get();
    } finally {
      insideCatalog = false;
    }
  }

  private static @Nullable CommitFault announce(Watch watch, Kind kind, List<String> targets) {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    return watch
        .listener()
        .before(new PendingStep(kind, targets, CallSite.callOf(stack), watch.place().apply(stack)));
  }

  private static void strike(@Nullable CommitFault fault) {
    if (fault != null) {
      throw Faults.exceptionOf(fault);
    }
  }
}
