package workbook.study.progress;

import java.util.List;
import workbook.course.Exercise;

/** The hints of an exercise that the student may see so far, as AsciiDoc. */
public record RevealedHints(Exercise exercise, List<String> hints) {
  /** Reveals one more hint, if one is left, and stores that. */
  public static RevealedHints revealNext(WorkFolder work, Exercise exercise) {
    List<String> all = exercise.hints();
    Progress progress = work.update(before -> before.withHint(exercise.id(), all.size()));
    return new RevealedHints(exercise, all.subList(0, progress.hintsSeen(exercise.id())));
  }

  public boolean hasMore() {
    return hints.size() < exercise.hints().size();
  }
}
