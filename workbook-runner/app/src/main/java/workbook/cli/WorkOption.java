package workbook.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of every command that a student uses. */
final class WorkOption {
  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "Your answers and progress (default: my-work in the course).")
  @Nullable Path folder;
}
