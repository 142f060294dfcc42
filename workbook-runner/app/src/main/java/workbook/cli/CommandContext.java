package workbook.cli;

import java.nio.file.Path;
import java.util.Map;
import workbook.base.Console;
import workbook.base.Installation;
import workbook.course.LessonFolder;
import workbook.run.labs.LabResolver;
import workbook.run.workers.ClassDataArchive;
import workbook.run.workers.JvmOptions;

/** What a command needs of the world outside, so that tests can give it another. */
public record CommandContext(
    Console console, Map<String, String> environment, Path workingDirectory) {
  Installation installation() {
    Installation installation = Installation.locate(environment);
    if (ClassDataArchive.ensure(installation, console, ClassDataTrainingRun.class)) {
      // The workbook or the JDK is new, so much of the cache is of no more use.
      installation.pruneCache();
    }
    return installation;
  }

  JvmOptions optionsFor(LessonFolder lesson) {
    return new LabResolver(installation(), console)
        .optionsFor(lesson)
        .withLabVariablesOf(environment);
  }

  Path resolve(Path path) {
    return workingDirectory.resolve(path).normalize();
  }
}
