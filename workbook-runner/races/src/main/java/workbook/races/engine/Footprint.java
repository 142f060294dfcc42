package workbook.races.engine;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * What a move touched. Files never change, so they matter only when they are listed or deleted.
 *
 * @param anything whether it may affect, or be affected by, any other move
 */
record Footprint(Set<String> reads, Set<String> writes, boolean anything) {
  static final Footprint NONE = new Footprint(Set.of(), Set.of(), false);
  static final Footprint ANYTHING = new Footprint(Set.of(), Set.of(), true);

  Footprint plus(PendingStep step, StepResult result) {
    if (anything || step.kind() == PendingStep.Kind.OPEN) {
      return this;
    } else if (!step.isOnPointer()) {
      return ANYTHING;
    }
    Set<String> read = new HashSet<>(reads);
    Set<String> written = new HashSet<>(writes);
    read.addAll(step.targets());
    if (step.kind() == PendingStep.Kind.SWAP && result.done()) {
      written.addAll(step.targets());
    }
    return new Footprint(Set.copyOf(read), Set.copyOf(written), false);
  }

  /** Whether the order of the two moves can matter. */
  boolean conflictsWith(Footprint other) {
    return anything
        || other.anything
        || !Collections.disjoint(writes, other.reads)
        || !Collections.disjoint(reads, other.writes);
  }
}
