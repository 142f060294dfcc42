package workbook.run.checkers;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import workbook.kit.Hook;
import workbook.races.CommitFault;
import workbook.races.engine.StepResult;

/** The hooks and faults that one test has set at the answer's swaps, and its count of those. */
final class CommitHooks {
  /** More than any sensible loop makes, and reached long before the time limit. */
  static final int MAX_ATTEMPTS = 150;

  private record ArmedHook(int skip, int times, Hook hook) {
    boolean fire(int count) {
      boolean due = count - skip <= times;
      if (due) {
        CheckerActions.run(() -> hook.run(count - skip));
      }
      return due;
    }
  }

  private Map<Integer, CommitFault> faults = new HashMap<>();
  private ArmedHook before = new ArmedHook(0, 0, n -> {});
  private ArmedHook after = before;
  private int attempts;
  private int commits;
  private boolean everArmed;
  private boolean everFired;

  void beforeCommits(int times, Hook hook) {
    before = new ArmedHook(attempts, times, hook);
    everArmed |= times > 0;
  }

  void afterCommits(int times, Hook hook) {
    after = new ArmedHook(commits, times, hook);
    everArmed |= times > 0;
  }

  void failAttempt(int n, CommitFault fault) {
    faults.put(n, fault);
    everArmed = true;
  }

  /** Counts an attempt. Tells whether it is one too many. */
  boolean countAttempt() {
    return ++attempts > MAX_ATTEMPTS;
  }

  @Nullable CommitFault beforeSwap() {
    everFired |= before.fire(attempts) || faults.containsKey(attempts);
    return faults.get(attempts);
  }

  /** A hook after the swap may still decide that its reply is lost. */
  @Nullable CommitFault afterSwap(StepResult result) {
    if (!result.done()) {
      return null;
    }
    everFired |= after.fire(++commits);
    return result.fault() == null && faults.get(attempts) == CommitFault.REPLY_LOST
        ? CommitFault.REPLY_LOST
        : null;
  }

  /** Returns what puts the hooks and the counts back as they are now. */
  Runnable save() {
    Map<Integer, CommitFault> savedFaults = Map.copyOf(faults);
    ArmedHook savedBefore = before;
    ArmedHook savedAfter = after;
    int savedAttempts = attempts;
    int savedCommits = commits;
    return () -> {
      faults = new HashMap<>(savedFaults);
      before = savedBefore;
      after = savedAfter;
      attempts = savedAttempts;
      commits = savedCommits;
    };
  }

  boolean everArmed() {
    return everArmed;
  }

  Optional<String> neverFired() {
    return everArmed && !everFired
        ? Optional.of(
            "Its rivals and faults never came into play: the answer made too few commits.")
        : Optional.empty();
  }

  int attempts() {
    return attempts;
  }

  int commits() {
    return commits;
  }
}
