package workbook.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/**
 * How one run of an {@link Exploration} ended.
 *
 * <p>Only the runner implements this interface, so it may gain methods.
 *
 * @since 1.1
 */
public interface ExploredRun {
  /** Whether the call ended normally, with no exception and no crash. */
  boolean returned();

  /** What the call returned, or null if it did not. */
  @Nullable Object result();

  /** What the call returned. The test fails if that is not of this type. */
  <T> T result(Class<T> type);

  /** Whether the call ended in this type of exception. */
  boolean threw(Class<? extends Throwable> type);

  /** Whether the answer's process died. */
  boolean crashed();

  /** Whether the rival of this name ran. */
  boolean ran(String rival);

  /** The faults that struck, in order, those of {@link Answer#failAttempt} too. */
  List<CommitFault> faults();
}
