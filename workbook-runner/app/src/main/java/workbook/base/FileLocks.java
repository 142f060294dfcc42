package workbook.base;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/** Makes processes take turns. The system drops the lock when its holder dies. */
public final class FileLocks {
  private FileLocks() {}

  /** Synchronized too, as a file lock does not keep the threads of one JVM apart. */
  public static synchronized <T> T holding(Path lock, Supplier<T> work) {
    Path folder = requireNonNull(lock.getParent());
    try {
      Files.createDirectories(folder);
      try (FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        return work.get();
      }
    } catch (IOException e) {
      throw WorkbookException.io("write in", folder, e);
    }
  }
}
