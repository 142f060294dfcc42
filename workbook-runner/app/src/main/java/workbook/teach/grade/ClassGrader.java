package workbook.teach.grade;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import workbook.base.Console;
import workbook.base.WorkbookException;
import workbook.teach.report.Grade;
import workbook.teach.report.GradeRow;
import workbook.teach.report.ReportFolder;

/** Grades submissions side by side. Whatever happens to one, the rest are graded. */
public final class ClassGrader {
  private final Assignment assignment;
  private final ReportFolder reports;
  private final Console console;
  private final Map<String, String> keys;
  private final ReadWriteLock gradingLock = new ReentrantReadWriteLock(true);

  public ClassGrader(Assignment assignment, ReportFolder reports, Console console) {
    this.assignment = assignment;
    this.reports = reports;
    this.console = console;
    this.keys = assignment.keys();
  }

  /**
   * Grades {@code mine}, and returns their rows. The {@code others} belong to other shards, and get
   * a row in grades.csv if their reports are in the folder and up to date.
   */
  public List<GradeRow> grade(List<Student> mine, List<Student> others, int jobs) {
    ExecutorService threads = Executors.newFixedThreadPool(jobs);
    AtomicInteger done = new AtomicInteger();
    boolean inParallel = jobs > 1 && mine.size() > 1;
    List<GradeRow> rows;
    try {
      List<CompletableFuture<GradeRow>> futures = new ArrayList<>();
      for (Student student : mine) {
        futures.add(
            CompletableFuture.supplyAsync(
                () -> row(grade(student, inParallel), done.incrementAndGet(), mine.size()),
                threads));
      }
      rows = futures.stream().map(CompletableFuture::join).toList();
    } finally {
      threads.shutdownNow();
    }
    Path file =
        reports.writeGrades(
            assignment.ids(),
            () ->
                Stream.concat(
                        rows.stream(), others.stream().flatMap(other -> finished(other).stream()))
                    .toList());
    console.out().println("Wrote " + file);
    return rows;
  }

  private Grade grade(Student student, boolean inParallel) {
    try {
      return new SubmissionGrader(
              assignment, new OpenedSubmission(student, assignment, keys), reports)
          .grade(gradingLock, inParallel);
    } catch (RuntimeException | VirtualMachineError e) {
      Grade failed =
          assignment.ungraded(
              student.name(),
              List.of(),
              e instanceof WorkbookException known ? known.getMessage() : e.toString());
      try {
        reports.write(failed, "");
      } catch (WorkbookException unwritable) {
        console.progress(unwritable.getMessage());
      }
      return failed;
    }
  }

  private GradeRow row(Grade grade, int number, int all) {
    String status =
        grade.status() == Grade.Status.GRADED ? grade.headline() : grade.status().word();
    console
        .out()
        .println(
            ("[" + number + "/" + all + "] " + grade.name() + ": " + status + ". " + grade.note())
                .strip());
    return GradeRow.of(grade);
  }

  private Optional<GradeRow> finished(Student student) {
    return reports
        .read(student.name())
        .filter(saved -> saved.key().equals(new OpenedSubmission(student, assignment, keys).key()))
        .map(saved -> GradeRow.of(saved.grade()));
  }
}
