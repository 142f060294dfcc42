package workbook.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.course.Exercise;
import workbook.study.progress.WorkFolder;

@Command(
    name = "reset",
    description = "Start an exercise again. Your answer is kept as a backup.",
    footer = "%nExample: ./workbook reset total-as-of")
final class ResetCommand extends StudentCommand {
  @Parameters(paramLabel = "EXERCISE", description = "An exercise's id.")
  String name = "";

  @Override
  ExitCode run() {
    Exercise exercise = exercises().named(name);
    WorkFolder mine = workFolder();
    mine.reset(exercise)
        .ifPresent(
            backup -> console().out().println("Your answer is kept as " + mine.shown(backup)));
    console().out().println(mine.shown(mine.answerFile(exercise)) + " holds the starter.");
    return ExitCode.DONE;
  }
}
