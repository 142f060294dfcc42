package workbook.races.engine;

import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/** Hears of one actor's steps, one at a time. The actor waits until a method returns. */
public interface StepListener {
  /** Returns the fault that is to strike, which only a swap obeys. */
  @Nullable CommitFault before(PendingStep step);

  void after(StepResult result);
}
