package workbook.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Removal of scratch folders, on both sides of the pipe. */
public final class Folders {
  private Folders() {}

  /** Removes as much of the folder as it can. Links are removed, never followed. */
  public static void delete(Path path) {
    File file = path.toFile();
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      // A script may have taken the permissions away.
      file.setReadable(true);
      file.setWritable(true);
      file.setExecutable(true);
      try (Stream<Path> children = Files.list(path)) {
        children.forEach(Folders::delete);
      } catch (IOException | UncheckedIOException e) {
        return;
      }
    }
    file.delete();
  }
}
