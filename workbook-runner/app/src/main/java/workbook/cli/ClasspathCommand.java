package workbook.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.run.workers.JvmOptions;

@Command(
    name = "classpath",
    description = "Print the class path that lessons need.",
    footer = "%nExample: jshell --class-path \"$(./workbook classpath)\"")
final class ClasspathCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "LESSON", description = "A lesson's number or id.")
  @Nullable String lesson;

  @Override
  ExitCode run() {
    JvmOptions jvmOptions =
        lesson == null
            ? JvmOptions.core(context().installation(), List.of())
            : context().optionsFor(course().lesson(lesson));
    console().out().println(jvmOptions.joinedClassPath());
    return ExitCode.DONE;
  }
}
