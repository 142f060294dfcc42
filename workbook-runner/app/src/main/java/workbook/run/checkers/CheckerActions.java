package workbook.run.checkers;

import workbook.kit.Action;

/** Runs a checker's own code where no checked exception can be thrown. */
final class CheckerActions {
  private CheckerActions() {}

  static void run(Action action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
