package workbook.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.engine.Limits;
import workbook.engine.WorkerSlot;
import workbook.terminal.ReadThrough;
import workbook.terminal.Screen;
import workbook.transcript.LiveLesson;

@Command(
    name = "run",
    description = "Run one lesson straight through, and print it.",
    footer = "%nExample: ./workbook run 7")
final class RunCommand extends Subcommand {
  @Parameters(paramLabel = "LESSON", description = "A lesson's number or id.")
  String name = "";

  @Mixin LimitOptions options = new LimitOptions();

  @Override
  ExitCode run() {
    LessonFolder lesson = course().lesson(name);
    Limits limits = options.forLessons();
    Script script = lesson.script(limits.scriptBytes());
    console().progress("Starting " + lesson.name() + " …");
    try (WorkerSlot slot = options.slot(context(), limits);
        LiveLesson live = new LiveLesson(lesson, slot, limits, false)) {
      if (options.keep) {
        console().progress("The catalog and warehouse are kept in " + live.scratch());
      }
      new ReadThrough(new Screen(console()), script, live).run();
    }
    return ExitCode.DONE;
  }
}
