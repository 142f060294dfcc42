package workbook.teach.grade;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import workbook.base.Hash;
import workbook.course.Exercise;
import workbook.run.checkers.AnswerChecker;
import workbook.run.workers.WorkerCommandLine;
import workbook.teach.report.Grade;

/**
 * What is graded, and under which conditions.
 *
 * @param knownIds all of the course's exercises, also those that are not graded this time
 * @param deadline for one submission
 */
public record Assignment(
    List<Exercise> exercises,
    Set<String> knownIds,
    AnswerChecker answerChecker,
    WorkerCommandLine command,
    boolean keep,
    Duration deadline,
    int maxEntries) {

  public String sandbox() {
    return command.sandbox() == null ? "off" : "bubblewrap";
  }

  /** The entries are kept only so that a rerun need not repeat them. */
  Grade ungraded(String name, List<Grade.ExerciseGrade> entries, String why) {
    return new Grade(
        name,
        Grade.Status.UNGRADED,
        entries,
        List.of("The grader failed: " + why),
        answerChecker.seed(),
        sandbox(),
        0);
  }

  List<String> ids() {
    return exercises.stream().map(Exercise::id).toList();
  }

  /** For each exercise, a hash of all but the answer that its marks depend on. */
  Map<String, String> keys() {
    String setting =
        command.installation().fingerprint()
            + answerChecker.limits()
            + answerChecker.seed()
            + sandbox();
    Map<String, String> keys = new HashMap<>();
    for (Exercise exercise : exercises) {
      keys.put(exercise.id(), Hash.of(setting, exercise.checkerHash()));
    }
    return keys;
  }
}
