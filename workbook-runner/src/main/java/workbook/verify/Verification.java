package workbook.verify;

import java.util.List;
import java.util.function.Function;
import workbook.base.Console;
import workbook.base.Install;
import workbook.base.WorkbookException;
import workbook.course.LessonFolder;
import workbook.engine.Crew;
import workbook.engine.Limits;
import workbook.engine.WorkerCommand;
import workbook.engine.WorkerSlot;

/** Verifies lessons side by side, and reports them in the course's order. */
public final class Verification {
  /** With {@code update}, the output of a lesson whose checker passed is recorded. */
  public record Settings(
      Limits limits,
      Function<LessonFolder, Limits> limitsOf,
      boolean update,
      boolean useCache,
      boolean keep) {}

  private final Install install;
  private final Settings settings;
  private final Console console;

  public Verification(Install install, Settings settings, Console console) {
    this.install = install;
    this.settings = settings;
    this.console = console;
  }

  public List<Verdict> verify(List<LessonFolder> lessons) {
    return verify(lessons, true);
  }

  /** Without {@code runLabs}, a lab counts as verified by its trace, if that is up to date. */
  public List<Verdict> verify(List<LessonFolder> lessons, boolean runLabs) {
    if (lessons.isEmpty()) {
      throw WorkbookException.badInput(
          "This course has no lessons. Add one with: ./workbook new lesson ID");
    }
    LessonVerifier verifier = new LessonVerifier(install, settings, console);
    WorkerCommand command = new WorkerCommand(install, settings.limits().heapMebibytes());
    List<Verdict> verdicts =
        Crew.map(
            lessons,
            () -> new WorkerSlot(command, settings.keep()),
            (lesson, slot) -> verifier.verify(lesson, slot, runLabs),
            this::print);
    long failed = verdicts.stream().filter(Verdict.Failed.class::isInstance).count();
    console
        .out()
        .println(
            Console.count(verdicts.size() - failed, "lesson")
                + " verified"
                + (failed == 0 ? "." : ", " + failed + " failed."));
    return verdicts;
  }

  public static boolean allPassed(List<Verdict> verdicts) {
    return verdicts.stream().allMatch(Verdict.Verified.class::isInstance);
  }

  private void print(Verdict verdict) {
    String line = console.mark(verdict instanceof Verdict.Verified) + " " + verdict.lesson().name();
    if (verdict instanceof Verdict.Failed failed) {
      line += "\n" + Console.printable(failed.report()).indent(2).stripTrailing();
    } else if (verdict instanceof Verdict.Verified verified && !verified.note().isEmpty()) {
      line += console.paint(Console.Style.FAINT, " (" + verified.note() + ")");
    }
    console.out().println(line);
  }
}
