package workbook.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import workbook.base.Install;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/** The folder with the launchers, which need not be the course's. */
record Home(Path folder) {
  /** The jars are somewhere below the launcher, whether it built them or came with them. */
  static Home of(Install install) {
    for (Path at = install.lib(); at != null; at = at.getParent()) {
      if (Files.isRegularFile(at.resolve("workbook"))) {
        return new Home(at);
      }
    }
    throw WorkbookException.environment(
        "There is no launcher above " + install.lib() + ". Export from a copy of the repository.");
  }

  Path sources() {
    return folder.resolve("workbook-runner/src/main");
  }

  /** The launchers, and the terms that a copy must carry. */
  void addLaunchers(Bundle bundle) {
    bundle.script("workbook", TextFiles.read(folder.resolve("workbook")));
    addIfPresent(bundle, "workbook.cmd", "LICENSE", "NOTICE");
  }

  /** What the launchers need to build the runner. */
  void addBuild(Bundle bundle) {
    if (!Files.isDirectory(sources())) {
      throw WorkbookException.badInput(
          folder
              + " is a packaged workbook, without sources. Export from a copy of the repository.");
    }
    bundle.copyAll("workbook-runner/src/main", sources());
    Stream.of("pom.xml", "workbook-runner/pom.xml")
        .forEach(name -> bundle.copy(name, folder.resolve(name)));
    addIfPresent(bundle, ".mvn/jvm.config", ".gitattributes", ".devcontainer/devcontainer.json");
  }

  private void addIfPresent(Bundle bundle, String... names) {
    Stream.of(names)
        .filter(name -> Files.isRegularFile(folder.resolve(name)))
        .forEach(name -> bundle.copy(name, folder.resolve(name)));
  }
}
