package workbook.publish.site;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import workbook.course.Source;

/** Puts a page's AsciiDoc together, and remembers where each line came from. */
final class PageWriter {
  private final PageSource origin;
  private final StringBuilder text = new StringBuilder();
  private final List<Page.Place> places = new ArrayList<>();
  private Page.Place place;

  PageWriter(PageSource origin, Source source) {
    this.origin = origin;
    this.place = new Page.Place(source, 1);
  }

  /** Blames this line for what is written next. */
  PageWriter at(Source source, int line) {
    place = new Page.Place(source, line);
    return this;
  }

  PageWriter at(int line) {
    return at(place.source(), line);
  }

  /** Adds generated lines. */
  PageWriter add(String... lines) {
    for (String line : String.join("\n", lines).split("\n", -1)) {
      text.append(line).append('\n');
      places.add(place);
    }
    return this;
  }

  /** Adds text that stands line for line in the source, from {@code firstLine} on. */
  PageWriter copy(int firstLine, String lines) {
    int line = firstLine;
    for (String each : lines.split("\n")) {
      at(line++).add(each);
    }
    return this;
  }

  Page page() {
    return new Page(origin, text.toString(), List.copyOf(places));
  }

  /** The number of the first line that starts with one of a lesson's header marks, or 1. */
  static int headerLine(Source source, String mark) {
    List<String> lines = source.text().lines().toList();
    return IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).replaceFirst("^// ?", "").startsWith(mark))
            .findFirst()
            .orElse(0)
        + 1;
  }
}
