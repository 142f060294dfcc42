package workbook.record;

import java.util.List;
import java.util.Optional;
import workbook.races.Schedule;
import workbook.races.Step;

/** The schedules that an explorer tried, in that order, under the name that a picture asks for. */
public record RecordedSchedules(String name, List<Run> runs) {
  /** One schedule. The {@code cause} says why it is wrong, and is empty if it is not. */
  public record Run(List<Move> moves, boolean wrong, String cause) {}

  /**
   * One step.
   *
   * @param intent what the actor is about to do, with the fault that strikes but not the result
   * @param action what it did
   */
  public record Move(String actor, String intent, String action) {}

  public static RecordedSchedules of(String name, List<Schedule> schedules) {
    return new RecordedSchedules(name, schedules.stream().map(RecordedSchedules::run).toList());
  }

  /** The schedules that an event records, if it is of that kind. */
  public static Optional<RecordedSchedules> in(Event event) {
    return event.detailAs(Event.Kind.SCHEDULES, RecordedSchedules.class);
  }

  private static Run run(Schedule schedule) {
    return new Run(
        schedule.steps().stream().map(RecordedSchedules::move).toList(),
        schedule.failure().isPresent(),
        schedule.failure().map(RecordedSchedules::cause).orElse(""));
  }

  /** A step has its result only in its wording, which {@code RecordedSchedulesTest} holds. */
  private static Move move(Step step) {
    String intent =
        step.action()
            .replaceFirst(": commit .*", "")
            .replaceFirst(", and (see v\\d+|find no table|fail|lose the race)$", "")
            .replaceFirst("^(try to )?commit (v\\d+ )?", "try to commit ");
    return new Move(step.actor(), intent, step.action());
  }

  private static String cause(Throwable failure) {
    String message = failure.getMessage();
    return failure instanceof AssertionError && message != null
        ? message.strip()
        : failure.toString();
  }
}
