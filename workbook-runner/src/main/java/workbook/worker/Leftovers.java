package workbook.worker;

import java.util.Set;
import java.util.regex.Pattern;

/** Finds what a script left running, which could print into the next one or slow it. */
final class Leftovers {
  /** Idle pools that libraries and the JDK keep for the life of a JVM. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "iceberg-.*|ForkJoinPool\\.commonPool.*|process reaper.*|org\\.apache\\.hadoop\\..*"
              + "|Keep-Alive.*|Cleaner-.*|CompletableFutureDelayScheduler|.*[iI]ndex.*");

  private static final long GRACE_MILLIS = 200;

  private final Set<Thread> before = Thread.getAllStackTraces().keySet();

  boolean none() {
    try {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (!before.contains(thread) && !HARMLESS.matcher(thread.getName()).matches()) {
          // The threads of a pool that was just shut down need a moment to end.
          thread.join(GRACE_MILLIS);
          if (thread.isAlive()) {
            return false;
          }
        }
      }
    } catch (InterruptedException e) {
      return false;
    }
    return ProcessHandle.current().children().findAny().isEmpty();
  }

  static void killProcesses() {
    ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
  }
}
