package workbook.cli;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.course.LessonFolder;
import workbook.run.workers.JvmOptions;
import workbook.study.terminal.PlainJShellLauncher;

@Command(
    name = "shell",
    description = "Open the JDK's jshell, with Iceberg and a disposable catalog.",
    footer = "%nExample: ./workbook shell 4")
final class ShellCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "LESSON", description = "A lesson to run first.")
  @Nullable String name;

  @Option(
      names = "--keep",
      description = "Leave the catalog and warehouse behind, and print where.")
  boolean keep;

  @Override
  ExitCode run() {
    Optional<LessonFolder> lesson = Optional.ofNullable(name).map(given -> course().lesson(given));
    JvmOptions jvmOptions =
        lesson
            .map(context()::optionsFor)
            .orElseGet(() -> JvmOptions.core(context().installation(), List.of()));
    return ExitCode.of(new PlainJShellLauncher(jvmOptions, console(), keep).run(lesson));
  }
}
