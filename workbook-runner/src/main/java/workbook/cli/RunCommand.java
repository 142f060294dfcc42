package workbook.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.engine.Equipment;
import workbook.engine.Limits;
import workbook.engine.WorkerCommand;
import workbook.engine.WorkerSlot;
import workbook.remote.CatalogFile;
import workbook.remote.CatalogVisit;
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

  @Mixin CatalogOptions catalog = new CatalogOptions();
  @Mixin LimitOptions options = new LimitOptions();

  @Override
  ExitCode run() {
    LessonFolder lesson = course().lesson(name);
    Limits limits = options.forLesson(lesson);
    Script script = lesson.script(limits.scriptBytes());
    if (catalog.file != null) {
      return runAgainst(catalog.file, lesson, script, limits);
    } else if (!catalog.classPath.isEmpty()) {
      throw WorkbookException.badInput("--class-path has a use only with --catalog.");
    }
    console().progress("Starting " + lesson.name() + " …");
    try (WorkerSlot slot = options.slot(context(), lesson);
        LiveLesson live = new LiveLesson(lesson, slot, limits, false)) {
      if (options.keep) {
        console().progress("The catalog and warehouse are kept in " + live.scratch());
      }
      new ReadThrough(new Screen(console()), script, live).run();
    }
    return ExitCode.DONE;
  }

  private ExitCode runAgainst(Path properties, LessonFolder lesson, Script script, Limits limits) {
    if (!script.takesAnyRestCatalog()) {
      throw WorkbookException.badInput(
          lesson.name() + " does not run against your own catalog. " + thoseThatDo(limits));
    } else if (options.keep) {
      throw WorkbookException.badInput(
          "A run against your own catalog always removes what it made. Leave out --keep.");
    }
    CatalogFile file = CatalogFile.read(context().resolve(properties), context().environment());
    List<String> jars = catalog.classPath(context());
    WorkerCommand command =
        new WorkerCommand(
            context().install(),
            limits.heapMebibytes(),
            null,
            Equipment.core(context().install(), jars));
    try (WorkerSlot slot = new WorkerSlot(command, false)) {
      CatalogVisit visit = new CatalogVisit(file, context().install(), jars, slot, console());
      try (visit) {
        visit.begin();
        try (LiveLesson live =
            new LiveLesson(lesson, slot, limits, false, visit.systemProperties(), visit::hide)) {
          Screen screen = new Screen(console());
          screen.say(
              "The prose describes the workbook's own server, and the output is from yours. Nothing checks that they agree.");
          new ReadThrough(screen, script, live, visit).run();
        }
      } catch (WorkbookException e) {
        if (!visit.wasInterrupted()) {
          throw e;
        }
      }
      return visit.leftNothing() ? ExitCode.DONE : ExitCode.BROKEN;
    }
  }

  private String thoseThatDo(Limits limits) {
    List<String> names =
        course().lessons().stream()
            .filter(lesson -> takesAnyRestCatalog(lesson, limits))
            .map(LessonFolder::name)
            .toList();
    return names.isEmpty() ? "Leave out --catalog." : "These do: " + String.join(", ", names) + ".";
  }

  private static boolean takesAnyRestCatalog(LessonFolder lesson, Limits limits) {
    try {
      return lesson.script(limits.scriptBytes()).takesAnyRestCatalog();
    } catch (WorkbookException e) {
      // Another lesson's fault must not take the place of this message.
      return false;
    }
  }
}
