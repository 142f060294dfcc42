package workbook.grade;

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
import workbook.checking.Marking;
import workbook.checking.Mistake;
import workbook.course.Exercise;
import workbook.course.Source;
import workbook.engine.Deadline;
import workbook.report.Grade;
import workbook.report.ReportFolder;

/** The grading of one submission. Its reports are rewritten after each exercise that was run. */
final class Sitting {
  /** Under a deadline, the least that a first try gets, if that much is left. */
  private static final Duration LEAST_SHARE = Duration.ofSeconds(5);

  private final Assignment assignment;
  private final Dossier dossier;
  private final ReportFolder reports;
  private final Deadline deadline;
  private final Map<Exercise, Grade.Entry> entries = new LinkedHashMap<>();
  private final long startNanos = System.nanoTime();

  Sitting(Assignment assignment, Dossier dossier, ReportFolder reports) {
    this.assignment = assignment;
    this.dossier = dossier;
    this.reports = reports;
    this.deadline = new Deadline(assignment.deadline());
  }

  /** With {@code crowded}, other submissions are being graded meanwhile. */
  Grade grade(ReadWriteLock machine, boolean crowded) {
    Deque<Exercise> left = new ArrayDeque<>();
    List<Grade.Entry> earlier =
        reports.read(dossier.name()).map(saved -> saved.grade().entries()).orElse(List.of());
    for (Exercise exercise : assignment.exercises()) {
      Optional<Grade.Entry> same =
          earlier.stream().filter(entry -> entry.key().equals(dossier.key(exercise))).findFirst();
      if (dossier.answer(exercise).isEmpty()) {
        record(
            exercise,
            "",
            assignment.examiner().withoutRunning(exercise, dossier.whyNone(exercise)));
      } else if (same.isPresent()) {
        record(exercise, same.get().key(), same.get().marking());
      } else {
        Mistake late =
            new Mistake("not-run", 0, "", "Not run: grading ended before it came to this answer.");
        record(exercise, "", assignment.examiner().withoutRunning(exercise, late));
        left.add(exercise);
      }
    }
    try (Bench bench = new Bench(assignment, machine, deadline)) {
      for (Exercise exercise : firstTries(bench, left, crowded)) {
        if (!deadline.passed()) {
          Duration time = within(remaining());
          Marking marking = bench.alone(exercise, dossier.answer(exercise).orElseThrow(), time);
          record(
              exercise,
              marking.timedOut() && !time.equals(limit()) ? "" : dossier.key(exercise),
              marking);
          reports.write(grade(true), "");
        }
      }
    } catch (WorkbookException e) {
      return finished(
          assignment.ungraded(dossier.name(), List.copyOf(entries.values()), e.getMessage()), "");
    }
    return finished(grade(false), unfinished().isEmpty() ? dossier.key() : "");
  }

  /** Returns the exercises that timed out without having had a fair chance. */
  private List<Exercise> firstTries(Bench bench, Deque<Exercise> left, boolean crowded) {
    List<Exercise> again = new ArrayList<>();
    while (!left.isEmpty() && !deadline.passed()) {
      // A share of the time, so that answers that hang cannot use up that of the others.
      Duration share =
          Collections.max(List.of(remaining().dividedBy(left.size() + 1L), LEAST_SHARE));
      Duration time = within(Collections.min(List.of(share, remaining())));
      Exercise exercise = left.remove();
      Marking marking = bench.beside(exercise, dossier.answer(exercise).orElseThrow(), time);
      boolean unfair = marking.timedOut() && (crowded || !time.equals(limit()));
      if (unfair) {
        again.add(exercise);
      }
      record(exercise, unfair ? "" : dossier.key(exercise), marking);
      reports.write(grade(true), "");
    }
    return again;
  }

  private Duration limit() {
    return assignment.examiner().limits().time();
  }

  private Duration remaining() {
    return Duration.ofNanos(Math.max(1, deadline.remainingNanos()));
  }

  private Duration within(Duration time) {
    return Collections.min(List.of(time, limit()));
  }

  private void record(Exercise exercise, String key, Marking marking) {
    String file = dossier.answer(exercise).map(Source::name).orElse("");
    entries.put(exercise, new Grade.Entry(exercise.id(), file, key, marking));
  }

  private List<String> unfinished() {
    return entries.values().stream()
        .filter(entry -> !entry.file().isEmpty() && entry.key().isEmpty())
        .map(Grade.Entry::exercise)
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
    return dossier.grade(
        List.copyOf(entries.values()), notes, (System.nanoTime() - startNanos) / 1e9);
  }

  private Grade finished(Grade grade, String key) {
    reports.write(grade, key);
    return grade;
  }
}
