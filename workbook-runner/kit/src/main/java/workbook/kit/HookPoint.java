package workbook.kit;

import java.util.concurrent.atomic.AtomicLong;

/** A point of a commit at which a hook can be set for a number of times. */
final class HookPoint {
  private record Armed(int times, Hook hook, AtomicLong fired) {}

  private final HookGuard guard;
  private volatile Armed armed = new Armed(0, n -> {}, new AtomicLong());

  HookPoint(HookGuard guard) {
    this.guard = guard;
  }

  void set(int times, Hook hook) {
    armed = new Armed(times, hook, new AtomicLong());
  }

  void fire() {
    Armed now = armed;
    if (now.fired().get() < now.times()) {
      guard.run(
          () -> {
            long n = now.fired().incrementAndGet();
            if (n <= now.times()) {
              now.hook().run((int) n);
            }
          });
    }
  }
}
