package workbook.run.workers;

import workbook.wire.ScriptProblem;

/** A script did not compile, threw, or had to be killed. */
public final class ScriptFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ScriptProblem problem;

  public ScriptFailure(ScriptProblem problem) {
    super(problem.message());
    this.problem = problem;
  }

  public ScriptProblem problem() {
    return problem;
  }
}
