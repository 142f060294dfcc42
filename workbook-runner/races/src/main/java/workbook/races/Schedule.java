package workbook.races;

import java.util.List;
import java.util.Optional;

/**
 * One run of the jobs, in one order of events.
 *
 * <p>Only the explorer implements this interface, so it may gain methods.
 *
 * @since 1.1
 */
public interface Schedule {
  /** What {@link Explorer#replay} needs to run it again. */
  String id();

  /** Each step of a job and each rival, in order. */
  List<Step> steps();

  /** The names of the rivals that ran, in order. */
  List<String> rivals();

  /** The faults that struck, in order. */
  List<CommitFault> faults();

  /** The exception that a job ended with, if it did. */
  Optional<Throwable> thrownBy(String job);

  /** Whether a job's process died. */
  boolean crashed(String job);

  /** Why the schedule is wrong. It is empty while the invariant is still being checked. */
  Optional<Throwable> failure();
}
