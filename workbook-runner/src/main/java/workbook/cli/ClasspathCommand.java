package workbook.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.engine.Equipment;

@Command(
    name = "classpath",
    description = "Print the class path that lessons need.",
    footer = "%nExample: jshell --class-path \"$(./workbook classpath)\"")
final class ClasspathCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "LESSON", description = "A lesson's number or id.")
  @Nullable String lesson;

  @Override
  ExitCode run() {
    Equipment equipment =
        lesson == null
            ? Equipment.core(context().install(), List.of())
            : context().equip(course().lesson(lesson));
    console().out().println(equipment.joinedClassPath());
    return ExitCode.DONE;
  }
}
