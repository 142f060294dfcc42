package workbook.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line of the AsciiDoc that was converted.
 *
 * @param file the path of an included file, or empty for the page itself
 * @param line counted from 1, or 0 if it is not known
 */
record Position(String file, int line) {
  static final Position UNKNOWN = new Position("", 0);

  boolean inPage() {
    return file.isEmpty();
  }

  /** The whole text that this is a line of. */
  String text(Page page) {
    try {
      return inPage() ? page.asciidoc() : new String(Files.readAllBytes(Path.of(file)), UTF_8);
    } catch (IOException e) {
      // The message then does without the line's text.
      return "";
    }
  }

  /** Moves from the start of a paragraph to its line that has the words, if one has. */
  Position narrow(Page page, String words) {
    List<String> lines = text(page).lines().toList();
    for (int i = line - 1; i >= 0 && i < lines.size() && !lines.get(i).isBlank(); i++) {
      if (lines.get(i).contains(words)) {
        return new Position(file, i + 1);
      }
    }
    return this;
  }

  /** The lines of the file that have the words. */
  static Stream<Position> find(Page page, String file, String words) {
    List<String> lines = new Position(file, 0).text(page).lines().toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).contains(words))
        .mapToObj(i -> new Position(file, i + 1));
  }
}
