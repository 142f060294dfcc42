package workbook.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The hooks of one catalog connection. */
final class Hooks {
  final Point beforeSwap = new Point();
  final Point afterSwap = new Point();
  volatile Consumer<String> afterWrite = location -> {};

  private final Set<Thread> inHook = ConcurrentHashMap.newKeySet();
  private final Map<Thread, String> committing = new ConcurrentHashMap<>();

  /** Iceberg writes the metadata file and swaps in one method, so the write marks the point. */
  void written(String location) {
    guarded(() -> afterWrite.accept(location));
    if (location.endsWith(".metadata.json")
        && committing.replace(Thread.currentThread(), location) != null) {
      beforeSwap.fire();
    }
  }

  /** Runs a commit, and returns the location of the metadata file that it wrote. */
  String whileCommitting(Runnable commit) {
    Thread thread = Thread.currentThread();
    String outer = committing.put(thread, "");
    try {
      commit.run();
      return committing.getOrDefault(thread, "");
    } finally {
      committing.compute(thread, (unused, inner) -> outer);
    }
  }

  private void guarded(Action action) {
    if (!inHook.add(Thread.currentThread())) {
      return;
    }
    try {
      action.run();
    } catch (RuntimeException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Exception e) {
      throw new IllegalStateException("A hook failed: " + e, e);
    } finally {
      inHook.remove(Thread.currentThread());
    }
  }

  private record Armed(int times, Hook hook, AtomicLong fired) {}

  final class Point {
    private volatile Armed armed = new Armed(0, n -> {}, new AtomicLong());

    void set(int times, Hook hook) {
      armed = new Armed(times, hook, new AtomicLong());
    }

    void fire() {
      guarded(
          () -> {
            Armed now = armed;
            long n = now.fired().incrementAndGet();
            if (n <= now.times()) {
              now.hook().run((int) n);
            }
          });
    }
  }
}
