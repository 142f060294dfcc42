package workbook.cli;

import java.nio.file.Path;
import java.util.Map;
import workbook.base.Console;
import workbook.base.Install;
import workbook.course.LessonFolder;
import workbook.engine.ClassArchive;
import workbook.engine.Equipment;
import workbook.lab.Outfitter;

/** What a command needs of the world outside, so that tests can give it another. */
public record Context(Console console, Map<String, String> environment, Path workingDirectory) {
  Install install() {
    Install install = Install.locate(environment);
    if (ClassArchive.ensure(install, console, Rehearsal.class)) {
      // The workbook or the JDK is new, so much of the cache is of no more use.
      install.pruneCache();
    }
    return install;
  }

  Equipment equip(LessonFolder lesson) {
    return new Outfitter(install(), console).equip(lesson).withLabVariablesOf(environment);
  }

  Path resolve(Path path) {
    return workingDirectory.resolve(path).normalize();
  }
}
