package workbook.study.progress;

import workbook.course.Exercise;
import workbook.course.Source;
import workbook.run.checkers.CheckResult;

/** What came of checking the answer that a student has saved. */
public sealed interface CheckOutcome {
  Exercise exercise();

  default boolean passed() {
    return this instanceof Checked checked && checked.result().passed();
  }

  /** The answer's file is missing, too large or not text, so no test ran. */
  record Unreadable(Exercise exercise, String reason) implements CheckOutcome {}

  record Checked(Exercise exercise, Source answer, CheckResult result, long seed)
      implements CheckOutcome {}
}
