package workbook.engine;

import workbook.wire.Problem;

/** A script did not compile, threw, or had to be killed. */
public final class ScriptFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  public ScriptFailure(Problem problem) {
    super(problem.message());
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
