package workbook.teach.grade;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Source;
import workbook.run.checkers.CheckResult;
import workbook.run.checkers.Mistake;
import workbook.run.workers.TimeLimit;
import workbook.teach.report.Grade;
import workbook.teach.report.ReportFolder;

/** The grading of one submission. Its reports are rewritten after each exercise that was run. */
final class SubmissionGrader {
  /** Under a deadline, the least that a first try gets, if that much is left. */
  private static final Duration LEAST_SHARE = Duration.ofSeconds(5);

  private final Assignment assignment;
  private final OpenedSubmission submission;
  private final ReportFolder reports;
  private final TimeLimit deadline;
  private final Map<Exercise, Grade.ExerciseGrade> entries = new LinkedHashMap<>();
  private final long startNanos = System.nanoTime();

  SubmissionGrader(Assignment assignment, OpenedSubmission submission, ReportFolder reports) {
    this.assignment = assignment;
    this.submission = submission;
    this.reports = reports;
    this.deadline = new TimeLimit(assignment.deadline());
  }

  /** With {@code inParallel}, other submissions are being graded meanwhile. */
  Grade grade(ReadWriteLock gradingLock, boolean inParallel) {
    Deque<Exercise> left = new ArrayDeque<>();
    List<Grade.ExerciseGrade> earlier =
        reports.read(submission.name()).map(saved -> saved.grade().entries()).orElse(List.of());
    for (Exercise exercise : assignment.exercises()) {
      Optional<Grade.ExerciseGrade> same =
          earlier.stream()
              .filter(entry -> entry.key().equals(submission.key(exercise)))
              .findFirst();
      if (submission.answer(exercise).isEmpty()) {
        record(
            exercise,
            "",
            assignment.answerChecker().withoutRunning(exercise, submission.whyNone(exercise)));
      } else if (same.isPresent()) {
        record(exercise, same.get().key(), same.get().result());
      } else {
        Mistake late =
            new Mistake("not-run", 0, "", "Not run: grading ended before it came to this answer.");
        record(exercise, "", assignment.answerChecker().withoutRunning(exercise, late));
        left.add(exercise);
      }
    }
    try (SubmissionWorkers workers = new SubmissionWorkers(assignment, gradingLock, deadline)) {
      for (Exercise exercise : firstAttempts(workers, left, inParallel)) {
        if (!deadline.passed()) {
          Duration time = remaining();
          TimeLimit given = new TimeLimit(time);
          CheckResult result =
              workers.checkAlone(exercise, submission.answer(exercise).orElseThrow(), time);
          record(
              exercise,
              result.timedOut() && given.passed() ? "" : submission.key(exercise),
              result);
          reports.write(grade(true), "");
        }
      }
    } catch (WorkbookException e) {
      return finished(
          assignment.ungraded(submission.name(), List.copyOf(entries.values()), e.getMessage()),
          "");
    }
    return finished(grade(false), unfinished().isEmpty() ? submission.key() : "");
  }

  /** Returns the exercises that timed out without having had a fair chance. */
  private List<Exercise> firstAttempts(
      SubmissionWorkers workers, Deque<Exercise> left, boolean inParallel) {
    List<Exercise> again = new ArrayList<>();
    while (!left.isEmpty() && !deadline.passed()) {
      // A share of the time, so that answers that hang cannot use up that of the others.
      Duration share =
          Collections.max(List.of(remaining().dividedBy(left.size() + 1L), LEAST_SHARE));
      Duration time = Collections.min(List.of(share, remaining()));
      TimeLimit given = new TimeLimit(time);
      Exercise exercise = left.remove();
      CheckResult result =
          workers.checkInParallel(exercise, submission.answer(exercise).orElseThrow(), time);
      boolean needsRetry = result.timedOut() && (inParallel || given.passed());
      if (needsRetry) {
        again.add(exercise);
      }
      record(exercise, needsRetry ? "" : submission.key(exercise), result);
      reports.write(grade(true), "");
    }
    return again;
  }

  private Duration remaining() {
    return Duration.ofNanos(Math.max(1, deadline.remainingNanos()));
  }

  private void record(Exercise exercise, String key, CheckResult result) {
    String file = submission.answer(exercise).map(Source::name).orElse("");
    entries.put(exercise, new Grade.ExerciseGrade(exercise.id(), file, key, result));
  }

  private List<String> unfinished() {
    return entries.values().stream()
        .filter(entry -> !entry.file().isEmpty() && entry.key().isEmpty())
        .map(Grade.ExerciseGrade::exercise)
        .toList();
  }

  private Grade grade(boolean underWay) {
    List<String> notes = new ArrayList<>();
    if (!unfinished().isEmpty()) {
      notes.add(
          (underWay ? "Grading had not finished with: " : "The deadline cut short: ")
              + String.join(", ", unfinished())
              + ".");
    }
    return submission.grade(
        List.copyOf(entries.values()), notes, (System.nanoTime() - startNanos) / 1e9);
  }

  private Grade finished(Grade grade, String key) {
    reports.write(grade, key);
    return grade;
  }
}
