package workbook.cli;

import picocli.CommandLine.Option;

/** The flag for the explorer's wider bound. */
final class ThoroughOption {
  @Option(
      names = "--thorough",
      description =
          "Try every pair of rivals and faults, and not only a few. It takes much longer.")
  boolean value;
}
