package workbook.publish.site;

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
record SourcePosition(String file, int line) {
  static final SourcePosition UNKNOWN = new SourcePosition("", 0);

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
  SourcePosition narrow(Page page, String words) {
    List<String> lines = text(page).lines().toList();
    for (int i = line - 1; i >= 0 && i < lines.size() && !lines.get(i).isBlank(); i++) {
      if (lines.get(i).contains(words)) {
        return new SourcePosition(file, i + 1);
      }
    }
    return this;
  }

  /** The lines of the file that have the words. */
  static Stream<SourcePosition> find(Page page, String file, String words) {
    List<String> lines = new SourcePosition(file, 0).text(page).lines().toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).contains(words))
        .mapToObj(i -> new SourcePosition(file, i + 1));
  }
}
