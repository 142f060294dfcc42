package workbook.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workbook.base.ExitCode;
import workbook.verify.Verification;

@Command(
    name = "verify",
    description = "Run lessons and their checkers, and compare with the recorded output.",
    footer = "%nExample: ./workbook verify two-writers --update")
final class VerifyCommand extends Subcommand {
  @Parameters(paramLabel = "LESSON", description = "Numbers or ids. By default, all.")
  List<String> names = List.of();

  @Option(
      names = "--update",
      description = "Record the output of each lesson whose checker passes.")
  boolean update;

  @Option(names = "--no-cache", description = "Run lessons that have not changed, too.")
  boolean noCache;

  @Mixin LimitOptions limits = new LimitOptions();

  @Override
  ExitCode run() {
    Verification.Settings settings =
        new Verification.Settings(limits.forLessons(), update, !noCache, limits.keep);
    Verification verification = new Verification(context().install(), settings, console());
    return ExitCode.of(Verification.allPassed(verification.verify(course().lessons(names))));
  }
}
