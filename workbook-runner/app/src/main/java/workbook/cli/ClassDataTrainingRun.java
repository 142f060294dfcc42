package workbook.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import workbook.base.Console;
import workbook.process.Folders;

/** Runs the everyday commands on a new course, so that a class-data archive has what they load. */
public final class ClassDataTrainingRun {
  private static final String[] COMMANDS = {
    "--help",
    "new lesson a",
    "new exercise b --lesson a",
    "list",
    "list --json",
    "hint b",
    "solution b --yes",
    "",
    "check b"
  };

  private ClassDataTrainingRun() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("workbook-");
    int worst = 0;
    try {
      Files.createDirectory(folder.resolve("lessons"));
      CommandContext context =
          new CommandContext(
              new Console(System.in, System.out, System.err, false, false),
              Map.of("WORKBOOK_CACHE", folder.resolve("cache").toString()),
              folder);
      for (String command : COMMANDS) {
        worst =
            Math.max(
                worst, Main.run(context, command.isEmpty() ? new String[0] : command.split(" ")));
      }
    } finally {
      Folders.delete(folder);
    }
    // The starter fails its check, as it should.
    System.exit(worst <= 1 ? 0 : worst);
  }
}
