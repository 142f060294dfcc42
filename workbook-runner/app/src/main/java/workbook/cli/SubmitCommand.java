package workbook.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workbook.base.ExitCode;
import workbook.base.WorkbookException;
import workbook.study.progress.AnswerZipWriter;

@Command(
    name = "submit",
    description = "Pack your answers into NAME.zip, to hand in.",
    footer = "%nExample: ./workbook submit --name s1234567")
final class SubmitCommand extends StudentCommand {
  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "The name that your instructor knows you by.")
  String name = "";

  @Override
  ExitCode run() {
    String stem = name.strip().replaceFirst("(?i)\\.zip$", "");
    if (!stem.matches("[^./\\\\:*?\"<>|\\p{Cc}][^/\\\\:*?\"<>|\\p{Cc}]{0,99}")) {
      throw WorkbookException.badInput(
          "'" + name + "' cannot be a file's name. Use letters, digits, spaces and hyphens.");
    }
    AnswerZipWriter.pack(
        exercises(), workFolder(), context().resolve(Path.of(stem + ".zip")), console());
    return ExitCode.DONE;
  }
}
