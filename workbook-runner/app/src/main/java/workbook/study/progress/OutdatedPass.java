package workbook.study.progress;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.course.Source;

/** A pass that is on record, and says nothing sure about today's answer and checker. */
public record OutdatedPass(Exercise exercise, Reason reason) {
  public enum Reason {
    ANSWER("your answer has changed since you passed"),
    CHECKER("its checker has changed since you passed"),
    /** The pass is from a release that noted no hashes, or a later check of the same failed. */
    UNCONFIRMED("it may have changed since you passed");

    private final String text;

    Reason(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  public static List<OutdatedPass> allIn(WorkFolder work, Exercises exercises) {
    Progress progress = work.progress();
    List<OutdatedPass> outdated = new ArrayList<>();
    for (Exercise exercise : exercises.all()) {
      if (progress.passed().contains(exercise.id())) {
        reasonFor(exercise, progress, work)
            .ifPresent(reason -> outdated.add(new OutdatedPass(exercise, reason)));
      }
    }
    return outdated;
  }

  private static Optional<Reason> reasonFor(Exercise exercise, Progress progress, WorkFolder work) {
    PassRecord then = progress.passRecords().get(exercise.id());
    if (then == null) {
      return Optional.of(Reason.UNCONFIRMED);
    }
    Source answer;
    try {
      answer = work.answer(exercise, Source.DEFAULT_MAX_BYTES);
    } catch (WorkbookException gone) {
      return Optional.of(Reason.ANSWER);
    }
    PassRecord now = PassRecord.of(exercise, answer);
    return now.equals(then)
        ? Optional.empty()
        : Optional.of(now.answer().equals(then.answer()) ? Reason.CHECKER : Reason.ANSWER);
  }
}
