package workbook.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;
import workbook.course.LessonFolder;
import workbook.run.verify.CourseVerifier;
import workbook.run.verify.LessonVerdict;
import workbook.teach.scaffold.Scaffold;

@Command(
    name = "new",
    description = "Add a lesson or an exercise that already verifies.",
    footer = "%nExample: ./workbook new exercise count-orders --lesson first-table")
final class NewCommand extends Subcommand {
  enum Kind {
    LESSON,
    EXERCISE
  }

  @Parameters(index = "0", paramLabel = "KIND", description = "lesson or exercise")
  Kind kind = Kind.LESSON;

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "Lower-case words with hyphens between them.")
  String id = "";

  @Option(
      names = "--lesson",
      paramLabel = "LESSON",
      description = "The lesson that an exercise belongs to (default: the last).")
  @Nullable String owner;

  @Override
  ExitCode run() {
    Scaffold scaffold = new Scaffold(root().courseFolder(), id);
    return kind == Kind.LESSON ? lesson(scaffold) : exercise(scaffold);
  }

  private ExitCode lesson(Scaffold scaffold) {
    LessonFolder lesson = scaffold.lesson();
    CourseVerifier.Settings recording = new LimitOptions().verifierSettings(true, true);
    List<LessonVerdict> verdicts =
        new CourseVerifier(context().installation(), recording, console()).verify(List.of(lesson));
    console()
        .out()
        .println(
            "Edit "
                + lesson.scriptFile()
                + " and its checker, then: ./workbook verify --update "
                + id);
    return ExitCode.of(CourseVerifier.allPassed(verdicts));
  }

  private ExitCode exercise(Scaffold scaffold) {
    List<LessonFolder> lessons = course().lessons(owner == null ? List.of() : List.of(owner));
    if (lessons.isEmpty()) {
      throw WorkbookException.badInput(
          "An exercise belongs to a lesson. Add one first with: ./workbook new lesson ID");
    }
    scaffold
        .exercise(lessons.get(lessons.size() - 1))
        .forEach(file -> console().out().println("Wrote " + file));
    console().out().println("Edit them, then: ./workbook verify --exercises " + id);
    return ExitCode.DONE;
  }
}
