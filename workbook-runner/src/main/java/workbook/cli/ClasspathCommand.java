package workbook.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.base.Install;

@Command(
    name = "classpath",
    description = "Print the class path that lessons need.",
    footer = "%nExample: jshell --class-path \"$(./workbook classpath)\"")
final class ClasspathCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "LESSON", description = "A lesson's number or id.")
  @Nullable String lesson;

  @Override
  ExitCode run() {
    if (lesson != null) {
      course().lesson(lesson);
    }
    console().out().println(Install.classPath(context().install().workerJars()));
    return ExitCode.DONE;
  }
}
