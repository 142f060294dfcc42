package workbook.run.verify;

import java.util.List;
import java.util.function.Function;
import workbook.base.Console;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.course.LessonFolder;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.WorkerCommandLine;
import workbook.run.workers.WorkerPool;
import workbook.run.workers.WorkerSlot;

/** Verifies lessons side by side, and reports them in the course's order. */
public final class CourseVerifier {
  /** With {@code update}, the output of a lesson whose checker passed is recorded. */
  public record Settings(
      ScriptLimits limits,
      Function<LessonFolder, ScriptLimits> limitsOf,
      boolean update,
      boolean useCache,
      boolean keep) {}

  private final Installation installation;
  private final Settings settings;
  private final Console console;

  public CourseVerifier(Installation installation, Settings settings, Console console) {
    this.installation = installation;
    this.settings = settings;
    this.console = console;
  }

  public List<LessonVerdict> verify(List<LessonFolder> lessons) {
    return verify(lessons, true);
  }

  /** Without {@code runLabs}, a lab counts as verified by its trace, if that is up to date. */
  public List<LessonVerdict> verify(List<LessonFolder> lessons, boolean runLabs) {
    if (lessons.isEmpty()) {
      throw WorkbookException.badInput(
          "This course has no lessons. Add one with: ./workbook new lesson ID");
    }
    LessonVerifier verifier = new LessonVerifier(installation, settings, console);
    WorkerCommandLine command =
        new WorkerCommandLine(installation, settings.limits().heapMebibytes());
    List<LessonVerdict> verdicts =
        WorkerPool.map(
            lessons,
            () -> new WorkerSlot(command, settings.keep()),
            (lesson, slot) -> verifier.verify(lesson, slot, runLabs),
            this::print);
    long failed = verdicts.stream().filter(LessonVerdict.Failed.class::isInstance).count();
    console
        .out()
        .println(
            Console.count(verdicts.size() - failed, "lesson")
                + " verified"
                + (failed == 0 ? "." : ", " + failed + " failed."));
    return verdicts;
  }

  public static boolean allPassed(List<LessonVerdict> verdicts) {
    return verdicts.stream().allMatch(LessonVerdict.Verified.class::isInstance);
  }

  private void print(LessonVerdict verdict) {
    String line =
        console.mark(verdict instanceof LessonVerdict.Verified) + " " + verdict.lesson().name();
    if (verdict instanceof LessonVerdict.Failed failed) {
      line += "\n" + Console.printable(failed.report()).indent(2).stripTrailing();
    } else if (verdict instanceof LessonVerdict.Verified verified && !verified.note().isEmpty()) {
      line += console.paint(Console.Style.FAINT, " (" + verified.note() + ")");
    }
    console.out().println(line);
  }
}
