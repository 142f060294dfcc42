package workbook.base;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where this workbook is installed, and where it keeps what it can make again.
 *
 * @param lib holds {@code worker/}, which is all that scripts see, and {@code runner/}
 */
public record Install(Path lib, Path cache) {
  public static Install locate(Map<String, String> environment) {
    String lib = System.getProperty("workbook.lib");
    if (lib == null) {
      throw WorkbookException.environment("Start the workbook with ./workbook or workbook.cmd.");
    }
    return new Install(Path.of(lib).toAbsolutePath().normalize(), cacheFolder(environment));
  }

  private static Path cacheFolder(Map<String, String> environment) {
    Function<String, Optional<Path>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(v -> !v.isEmpty()).map(Path::of);
    Path home = variable.apply("HOME").orElse(Path.of(System.getProperty("user.home")));
    Path caches =
        variable
            .apply("XDG_CACHE_HOME")
            .or(() -> variable.apply("LOCALAPPDATA"))
            .orElse(home.resolve(".cache"));
    return variable
        .apply("WORKBOOK_CACHE")
        .orElse(caches.resolve("iceberg-workbook"))
        .toAbsolutePath();
  }

  public List<Path> workerJars() {
    return Listing.children(lib.resolve("worker"));
  }

  /** What checkers are compiled against. */
  public List<Path> allJars() {
    return Stream.concat(Listing.children(lib.resolve("runner")).stream(), workerJars().stream())
        .toList();
  }

  public static String classPath(List<Path> jars) {
    return jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  /** A program of the JDK that the runner runs on. */
  public static Path jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  /** The flags without which newer JDKs warn about the libraries that Iceberg uses. */
  public static List<String> quietFlags() {
    return Runtime.version().feature() < 23
        ? List.of()
        : List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow");
  }

  /** Changes when the JDK, the workbook or a library does. */
  public String fingerprint() {
    List<String> parts = new ArrayList<>();
    parts.add(Runtime.version() + " " + System.getProperty("java.vendor"));
    for (Path jar : allJars()) {
      // Reading every library would take longer than a cached run. Their sizes tell versions apart.
      String name = Listing.name(jar);
      parts.add(
          name + " " + (name.startsWith("workbook-") ? Hash.ofFile(jar) : jar.toFile().length()));
    }
    return Hash.of(parts.toArray(String[]::new));
  }
}
