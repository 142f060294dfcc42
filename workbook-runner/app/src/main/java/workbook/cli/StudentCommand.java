package workbook.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.render.text.LessonPrinter;
import workbook.study.progress.NextSteps;
import workbook.study.progress.WorkFolder;
import workbook.study.terminal.ProgressPrinter;
import workbook.study.terminal.SuggestedCommands;

/** A command that works on a student's folder. */
abstract class StudentCommand extends Subcommand {
  @Mixin WorkOption work = new WorkOption();

  final WorkFolder workFolder() {
    return root().workFolder(work);
  }

  final SuggestedCommands commands() {
    return root().suggestedCommands(work);
  }

  final LessonPrinter screen() {
    return new LessonPrinter(console());
  }

  final void printNextCommand(Exercises exercises) {
    new ProgressPrinter(screen(), workFolder(), commands()).nextCommand(exercises);
  }

  final Exercises exercises() {
    return Exercises.of(course());
  }

  /** The named exercise, or else the one that the student is at. */
  final Exercise exercise(@Nullable String name, Exercises exercises) {
    return name != null
        ? exercises.named(name)
        : new NextSteps(exercises, workFolder().progress())
            .exercise()
            .orElseThrow(
                () ->
                    WorkbookException.badInput(
                        "No exercise is left to do. Name one: see ./workbook list"));
  }
}
