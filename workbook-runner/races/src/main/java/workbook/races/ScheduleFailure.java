package workbook.races;

import workbook.races.engine.ScheduleText;

/**
 * A schedule that broke the invariant. The message lists its steps, and the cause says what was
 * wrong.
 *
 * @since 1.1
 */
public final class ScheduleFailure extends AssertionError {
  private static final long serialVersionUID = 1L;

  private final transient Schedule schedule;

  ScheduleFailure(Schedule schedule, Throwable cause) {
    super(
        "Wrong in this order of events:\n"
            + ScheduleText.numbered(schedule.steps()).indent(2)
            + (cause instanceof AssertionError
                    ? String.valueOf(cause.getMessage())
                    : cause.toString())
                .strip()
            + "\nTo run it again: replay(\""
            + schedule.id()
            + "\", …)",
        cause);
    this.schedule = schedule;
  }

  /** The schedule that failed. */
  public Schedule schedule() {
    return schedule;
  }
}
