package workbook.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import workbook.base.ExitCode;

/** The top command, with the flags that every command takes. */
@Command(
    name = "workbook",
    description = "Learn Apache Iceberg by running it.",
    synopsisSubcommandLabel = "[COMMAND]",
    subcommands = {
      ListCommand.class,
      ClasspathCommand.class,
      RunCommand.class,
      VerifyCommand.class,
      NewCommand.class,
    })
final class WorkbookCommand implements Callable<Integer> {
  private final Context context;

  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--course",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The course. By default, the one that came with this workbook.")
  @Nullable Path course;

  WorkbookCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    spec.commandLine().usage(context.console().out());
    return ExitCode.DONE.value();
  }

  Context context() {
    return context;
  }

  Path courseFolder() {
    return context.resolve(
        course != null ? course : Path.of(System.getProperty("workbook.home", "")));
  }
}
