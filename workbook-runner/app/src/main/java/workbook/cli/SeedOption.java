package workbook.cli;

import picocli.CommandLine.Option;
import workbook.run.checkers.AnswerChecker;

/** The flag of every command that checks answers. */
final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "For other generated inputs (default: ${DEFAULT-VALUE}, in check and grade alike).")
  long value = AnswerChecker.DEFAULT_SEED;
}
