package workbook.teach.export;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import workbook.base.FolderListing;
import workbook.base.Installation;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/**
 * What the build puts in {@code lib/licenses}: lists with a line for each library, which starts
 * with its artifact id, and a folder for each jar with the texts that it holds.
 */
final class LicenceNotices {
  private LicenceNotices() {}

  /** Adds the notices of all libraries, but for the jars that the export leaves out. */
  static void add(ExportContents contents, Installation installation, Set<String> leftOut) {
    Path folder = installation.lib().resolve("licenses");
    List<Path> notices = FolderListing.children(folder);
    if (notices.isEmpty()) {
      throw WorkbookException.environment(
          folder
              + " is missing or empty, and the libraries must not be passed on without their licences. Unpack the package again, or in a clone remove workbook-runner/target.");
    }
    for (Path notice : notices) {
      String name = FolderListing.name(notice);
      if (!Files.isDirectory(notice)) {
        contents.put(
            "lib/licenses/" + name,
            TextFiles.read(notice)
                .lines()
                .filter(line -> !leftOut.contains(line.replaceFirst(": .*", ".jar")))
                .collect(joining("\n", "", "\n")));
      } else if (!leftOut.contains(name + ".jar")) {
        contents.copyAll("lib/licenses/" + name, notice);
      }
    }
  }
}
