package workbook.course;

import java.nio.file.Path;
import java.util.Optional;
import workbook.base.TextFiles;

/**
 * A script's text.
 *
 * @param name the file as messages name it
 */
public record Source(String name, String text) {
  public static final int DEFAULT_MAX_BYTES = 1 << 20;

  public static Source read(String name, Path file, int maxBytes) {
    return of(name, TextFiles.read(file, maxBytes));
  }

  /** Drops a last {@code /exit}, which people add so that plain jshell ends. */
  public static Source of(String name, String text) {
    return new Source(
        name, text.replaceFirst("(?m)^[ \\t]*/exit\\b.*(?=(?:\\s++|//.*+)*+\\z)", ""));
  }

  /** What follows {@code // =} on the first line that has it. */
  Optional<String> title() {
    return text.lines()
        .filter(line -> line.startsWith("// = "))
        .findFirst()
        .map(line -> line.substring(5).strip());
  }

  /** The header's {@code :part:}, without parsing what follows it. */
  Optional<String> part() {
    return text.lines()
        .dropWhile(String::isBlank)
        .skip(1)
        .map(line -> line.replaceFirst("^// ?", ""))
        .takeWhile(line -> line.startsWith(":"))
        .filter(line -> line.startsWith(":part:"))
        .reduce((earlier, later) -> later)
        .map(line -> line.substring(":part:".length()).strip());
  }

  /** {@code file:line}, or the file alone for line 0. */
  public String at(int line) {
    return line > 0 ? name + ":" + line : name;
  }

  public Optional<String> line(int line) {
    return line < 1 ? Optional.empty() : text.lines().skip(line - 1L).findFirst();
  }

  /** The place, the line that stands there, and the cause. */
  public String report(int line, String cause) {
    return at(line)
        + "\n"
        + line(line).map(text -> "    " + text.strip() + "\n").orElse("")
        + cause;
  }
}
