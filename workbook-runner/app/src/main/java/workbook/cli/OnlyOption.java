package workbook.cli;

import java.util.List;
import picocli.CommandLine.Option;

/** The flag that narrows a course to an assignment. */
final class OnlyOption {
  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Only these exercises, or those of these lessons.")
  List<String> names = List.of();
}
