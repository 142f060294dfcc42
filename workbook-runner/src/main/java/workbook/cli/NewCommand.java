package workbook.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.course.LessonFolder;
import workbook.scaffold.Scaffold;
import workbook.verify.Verdict;
import workbook.verify.Verification;

@Command(
    name = "new",
    description = "Add a lesson that already verifies.",
    footer = "%nExample: ./workbook new lesson sort-orders")
final class NewCommand extends Subcommand {
  enum Kind {
    LESSON
  }

  @Parameters(index = "0", paramLabel = "KIND", description = "lesson")
  Kind kind = Kind.LESSON;

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "Lower-case words with hyphens between them.")
  String id = "";

  @Override
  ExitCode run() {
    LessonFolder lesson = new Scaffold(root().courseFolder(), id).lesson();
    Verification.Settings recording =
        new Verification.Settings(new LimitOptions().forLessons(), true, true, false);
    List<Verdict> verdicts =
        new Verification(context().install(), recording, console()).verify(List.of(lesson));
    console()
        .out()
        .println(
            "Edit "
                + lesson.scriptFile()
                + " and its checker, then: ./workbook verify --update "
                + id);
    return ExitCode.of(Verification.allPassed(verdicts));
  }
}
