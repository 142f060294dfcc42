package workbook.teach.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import workbook.base.FolderListing;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/** The folder with the launchers, which need not be the course's. */
record LauncherFolder(Path folder) {
  /** The jars are somewhere below the launcher, whether it built them or came with them. */
  static LauncherFolder of(Installation installation) {
    for (Path at = installation.lib(); at != null; at = at.getParent()) {
      if (Files.isRegularFile(at.resolve("workbook"))) {
        return new LauncherFolder(at);
      }
    }
    throw WorkbookException.environment(
        "There is no launcher above "
            + installation.lib()
            + ". Export from a copy of the repository.");
  }

  Path sources() {
    return folder.resolve("workbook-runner");
  }

  /** The launchers, and the terms that a copy must carry. */
  void addLaunchers(ExportContents contents) {
    contents.script("workbook", TextFiles.read(folder.resolve("workbook")));
    addIfPresent(contents, "workbook.cmd", "LICENSE", "NOTICE");
  }

  /** What the launchers need to build the runner. */
  void addBuild(ExportContents contents) {
    if (!Files.isDirectory(sources())) {
      throw WorkbookException.badInput(
          folder
              + " is a packaged workbook, without sources. Export from a copy of the repository.");
    }
    for (Path module : FolderListing.children(sources())) {
      if (Files.isRegularFile(module.resolve("pom.xml"))) {
        String name = "workbook-runner/" + FolderListing.name(module);
        contents.copy(name + "/pom.xml", module.resolve("pom.xml"));
        contents.copyAll(name + "/src/main", module.resolve("src/main"));
      }
    }
    Stream.of("pom.xml", "workbook-runner/pom.xml")
        .forEach(name -> contents.copy(name, folder.resolve(name)));
    addIfPresent(contents, ".mvn/jvm.config", ".gitattributes", ".devcontainer/devcontainer.json");
  }

  private void addIfPresent(ExportContents contents, String... names) {
    Stream.of(names)
        .filter(name -> Files.isRegularFile(folder.resolve(name)))
        .forEach(name -> contents.copy(name, folder.resolve(name)));
  }
}
