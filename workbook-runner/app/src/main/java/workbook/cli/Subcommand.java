package workbook.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import workbook.base.Console;
import workbook.base.ExitCode;
import workbook.course.Course;

/** What every command below the top one has at hand. */
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  abstract ExitCode run();

  @Override
  public final Integer call() {
    return run().value();
  }

  final WorkbookCommand root() {
    return (WorkbookCommand) spec.root().userObject();
  }

  final CommandContext context() {
    return root().context();
  }

  final Console console() {
    return context().console();
  }

  final Course course() {
    return Course.load(root().courseFolder());
  }
}
