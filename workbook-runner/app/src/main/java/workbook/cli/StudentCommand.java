package workbook.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.render.text.LessonPrinter;
import workbook.study.progress.NextSteps;
import workbook.study.terminal.Coach;

/** A command that works on a student's folder. */
abstract class StudentCommand extends Subcommand {
  @Mixin WorkOption work = new WorkOption();

  final Coach coach() {
    return coach(new LessonPrinter(console()));
  }

  final Coach coach(LessonPrinter screen) {
    return root().coach(work, screen);
  }

  final Exercises exercises() {
    return Exercises.of(course());
  }

  /** The named exercise, or else the one that the student is at. */
  static Exercise exercise(@Nullable String name, Exercises exercises, Coach coach) {
    return name != null
        ? exercises.named(name)
        : new NextSteps(exercises, coach.work().progress())
            .exercise()
            .orElseThrow(
                () ->
                    WorkbookException.badInput(
                        "No exercise is left to do. Name one: see ./workbook list"));
  }
}
