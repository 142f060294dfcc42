package workbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Source;
import workbook.render.text.JavaHighlighter;
import workbook.study.progress.WorkFolder;

@Command(
    name = "solution",
    description = "Show the reference answer to an exercise.",
    footer = "%nExample: ./workbook solution total-as-of")
final class SolutionCommand extends StudentCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "EXERCISE",
      description = "By default, the one that you are at.")
  @Nullable String name;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask first.")
  boolean yes;

  @Override
  ExitCode run() {
    WorkFolder folder = workFolder();
    Exercise exercise = exercise(name, exercises());
    Source solution =
        exercise
            .solution()
            .orElseThrow(
                () ->
                    WorkbookException.badInput(
                        "The solution to "
                            + exercise.id()
                            + " is not released. Try: "
                            + commands().of("hint " + exercise.id())));
    if (yes || folder.progress().passed().contains(exercise.id()) || confirmed(exercise)) {
      console().out().print(JavaHighlighter.of(console(), solution.text()));
    } else {
      console()
          .progress("Not shown. For a nudge instead: " + commands().of("hint " + exercise.id()));
    }
    return ExitCode.DONE;
  }

  private boolean confirmed(Exercise exercise) {
    console()
        .err()
        .print("You have not passed " + exercise.id() + " yet. Show the solution? [y/N] ");
    console().err().flush();
    java.util.Scanner input = new java.util.Scanner(console().in(), UTF_8);
    return input.hasNextLine() && input.nextLine().strip().matches("(?i)y|yes");
  }
}
