package workbook.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What folders hold, in a fixed order and without the files that editors and systems leave. */
public final class FolderListing {
  private FolderListing() {}

  /** The folder's children by name, or none if it is missing. */
  public static List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(child -> !name(child).matches("[.#].*|.*~|__MACOSX"))
          .sorted(Comparator.comparing(FolderListing::name))
          .toList();
    } catch (IOException e) {
      throw WorkbookException.io("list", folder, e);
    }
  }

  /** Every file under the folder, by its path from there with {@code /} between the names. */
  public static SortedMap<String, Path> files(Path folder) {
    SortedMap<String, Path> files = new TreeMap<>();
    for (Path child : children(folder)) {
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        files(child).forEach((name, file) -> files.put(name(child) + "/" + name, file));
      } else if (Files.isRegularFile(child)) {
        files.put(name(child), child);
      }
    }
    return files;
  }

  public static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
