package workbook.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/** Tells versions of a jar apart. A SHA-256 of every library would outlast a cached run. */
final class JarChecksums {
  private static final Map<List<Object>, String> KNOWN = new ConcurrentHashMap<>();

  private JarChecksums() {}

  static String of(Path file) {
    try {
      List<Object> version = List.of(file, Files.size(file), Files.getLastModifiedTime(file));
      String known = KNOWN.get(version);
      if (known == null) {
        known = Files.size(file) + " " + FileUtils.checksumCRC32(file.toFile());
        KNOWN.put(version, known);
      }
      return known;
    } catch (IOException e) {
      throw WorkbookException.io("read", file, e);
    }
  }
}
