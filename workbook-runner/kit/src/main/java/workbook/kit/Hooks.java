package workbook.kit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The hooks of one catalog connection. */
final class Hooks {
  private final HookGuard guard = HookGuard.forEachThread();
  final HookPoint beforeSwap = new HookPoint(guard);
  final HookPoint afterSwap = new HookPoint(guard);
  volatile Consumer<String> afterWrite = location -> {};

  private final Map<Thread, String> committing = new ConcurrentHashMap<>();

  /** Iceberg writes the metadata file and swaps in one method, so the write marks the point. */
  void written(String location) {
    guard.run(() -> afterWrite.accept(location));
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
}
