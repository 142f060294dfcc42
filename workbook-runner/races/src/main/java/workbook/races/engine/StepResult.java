package workbook.races.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/**
 * How a step ended.
 *
 * @param done whether it took effect, whatever the job was told
 * @param change for a swap, what it commits in a few words
 * @param version the version of the table that was read or made, or empty
 */
public record StepResult(boolean done, String change, String version, @Nullable CommitFault fault) {
  public StepResult {
    requireNonNull(change);
    requireNonNull(version);
  }
}
