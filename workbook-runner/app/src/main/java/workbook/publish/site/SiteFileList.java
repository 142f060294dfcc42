package workbook.publish.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workbook.base.FolderListing;

/** The list that a site carries of the files that the build wrote. All else in it is the user's. */
record SiteFileList(Set<String> files) {
  static final String NAME = ".workbook-site";

  private static final String HEADER =
      "# ./workbook build replaces the files below, and keeps all others.\n";

  /** Empty if the folder is not a site. */
  static Optional<SiteFileList> of(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    // A site that is kept in Git may come back with other line ends.
    String text = new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
    return text.startsWith(HEADER)
        ? Optional.of(new SiteFileList(text.lines().skip(1).collect(Collectors.toSet())))
        : Optional.empty();
  }

  byte[] bytes() {
    return files.stream().sorted().collect(joining("\n", HEADER, "\n")).getBytes(UTF_8);
  }

  /**
   * What the user added to a site, by relative path. A folder is one entry, unless the site or its
   * successor has files of its own there.
   */
  static List<String> additions(Path site, Path successor) throws IOException {
    return of(site).orElse(new SiteFileList(Set.of())).additions(site, successor, "");
  }

  private List<String> additions(Path folder, Path successor, String prefix) throws IOException {
    List<String> added = new ArrayList<>();
    for (Path child : children(folder)) {
      String name = prefix + FolderListing.name(child);
      boolean shared =
          files.stream().anyMatch(file -> file.startsWith(name + "/"))
              || Files.isDirectory(successor.resolve(name), LinkOption.NOFOLLOW_LINKS);
      boolean written = files.contains(name) || (name.equals(NAME) && !files.isEmpty());
      if (shared && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        added.addAll(additions(child, successor, name + "/"));
      } else if (!written || !Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
        added.add(name);
      }
    }
    return added;
  }

  /** Hidden files too, which {@link FolderListing} leaves out. */
  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }
}
