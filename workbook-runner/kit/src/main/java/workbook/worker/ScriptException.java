package workbook.worker;

import workbook.wire.ScriptProblem;

/** Ends a request with a problem of the script's. */
final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ScriptProblem problem;

  ScriptException(ScriptProblem problem) {
    super(problem.message());
    this.problem = problem;
  }

  static ScriptException rejected(int line, String message) {
    return new ScriptException(ScriptProblem.rejected(line, message));
  }

  ScriptProblem problem() {
    return problem;
  }
}
