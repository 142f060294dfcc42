package workbook.worker;

import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;
import workbook.races.engine.Faults;
import workbook.races.engine.PendingStep;
import workbook.races.engine.StepListener;
import workbook.races.engine.StepResult;
import workbook.wire.Reply;

/** Tells the runner of each step of a script's method, and waits for its decision. */
final class StepReporter implements StepListener {
  private final RunnerConnection link;
  private boolean swapping;

  StepReporter(RunnerConnection link) {
    this.link = link;
  }

  @Override
  public @Nullable CommitFault before(PendingStep step) {
    swapping = step.kind() == PendingStep.Kind.SWAP;
    return link.await(new Reply.BeforeStep(step)).fault();
  }

  @Override
  public void after(StepResult result) {
    if (!swapping) {
      link.send(new Reply.AfterStep(result, false));
      return;
    }
    CommitFault late = link.await(new Reply.AfterStep(result, true)).fault();
    if (late != null) {
      throw Faults.exceptionOf(late);
    }
  }
}
