package workbook.worker;

import workbook.wire.Problem;

/** Ends a request with a problem of the script's. */
final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  ScriptException(Problem problem) {
    super(problem.message());
    this.problem = problem;
  }

  static ScriptException rejected(int line, String message) {
    return new ScriptException(Problem.rejected(line, message));
  }

  Problem problem() {
    return problem;
  }
}
