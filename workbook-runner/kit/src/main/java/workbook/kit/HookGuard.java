package workbook.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs hooks, and keeps what a hook itself does from setting off another. */
final class HookGuard {
  private final Supplier<Object> scope;
  private final Set<Object> inHook = ConcurrentHashMap.newKeySet();

  private HookGuard(Supplier<Object> scope) {
    this.scope = scope;
  }

  static HookGuard forEachThread() {
    return new HookGuard(Thread::currentThread);
  }

  /** For a server, where a hook's own requests arrive on other threads. */
  static HookGuard forAllThreads() {
    return new HookGuard(() -> "all");
  }

  void run(Action action) {
    if (!inHook.add(scope.get())) {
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
      inHook.remove(scope.get());
    }
  }
}
