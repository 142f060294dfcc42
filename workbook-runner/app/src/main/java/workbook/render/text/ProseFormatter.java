package workbook.render.text;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.record.Grid;

/**
 * Lays out the AsciiDoc that lessons use as wrapped text. AsciidoctorJ could parse it, but takes
 * five seconds to start.
 */
final class ProseFormatter {
  private static final Pattern ITEM = Pattern.compile("\\s*(\\*+|-|\\.+|\\d+\\.) +(\\S.*)");
  private static final Pattern TERM = Pattern.compile("(\\S.*?)::(?: +(.*))?");
  private static final Pattern ADMONITION =
      Pattern.compile("\\[?(NOTE|TIP|IMPORTANT|WARNING|CAUTION)(?:]|: (.*))");
  private static final Pattern NOT_PRINTED =
      Pattern.compile("\\[.*]|={4,}|\\*{4,}|_{4,}|--|'''|\\+|//.*|:[\\w-]+:.*|");
  private static final Pattern VERBATIM = Pattern.compile("-{4,}|\\.{4,}");

  private final Console console;
  private final InlineMarkup inline;
  private final int width;
  private final List<String> lines;
  private final StringBuilder out = new StringBuilder();
  private int next;
  private int itemNumber;
  private boolean inList;
  private String blockAttributes = "";

  private ProseFormatter(Console console, int width, String asciidoc) {
    this.console = console;
    this.inline = new InlineMarkup(console);
    this.width = width;
    this.lines = asciidoc.lines().toList();
  }

  static String of(Console console, int width, String asciidoc) {
    ProseFormatter text = new ProseFormatter(console, width, asciidoc);
    while (text.next < text.lines.size()) {
      text.block(text.lines.get(text.next++));
    }
    return text.out.toString();
  }

  private void block(String line) {
    Matcher item = ITEM.matcher(line);
    Matcher term = TERM.matcher(line);
    Matcher admonition = ADMONITION.matcher(line);
    if (VERBATIM.matcher(line).matches()) {
      String text = String.join("\n", until(line));
      add(
          (blockAttributes.contains("java") ? JavaHighlighter.of(console, text) : text).indent(4),
          false);
    } else if (line.equals("|===")) {
      table(until(line));
    } else if (admonition.matches()) {
      String label =
          admonition.group(1).charAt(0) + admonition.group(1).substring(1).toLowerCase(Locale.ROOT);
      add(
          inline.wrap(
              "*"
                  + label
                  + ":* "
                  + (admonition.group(2) == null ? "" : rest(admonition.group(2), false)),
              "",
              width),
          false);
    } else if (NOT_PRINTED.matcher(line).matches()) {
      blockAttributes = line.startsWith("[") ? line : blockAttributes;
    } else if (line.matches("=+ .*|\\.[^. ].*")) {
      add(
          console.paint(Style.STRONG, InlineMarkup.plain(line.replaceFirst("^(=+ |\\.)", "")))
              + "\n",
          false);
    } else if (item.matches()) {
      String mark = item.group(1);
      String indent = mark.matches("\\*+|\\.+") ? "  ".repeat(mark.length()) : "  ";
      String lead = indent + (mark.endsWith(".") ? ++itemNumber + ". " : "• ");
      add(inline.wrap(rest(item.group(2), true), lead, width), true);
    } else if (term.matches()) {
      String definition = rest(requireNonNullElse(term.group(2), ""), true);
      add(
          inline.wrap("**" + term.group(1) + "**", "  ", width)
              + inline.wrap(definition, "      ", width),
          true);
    } else {
      add(inline.wrap(rest(line, false), "", width), false);
    }
  }

  private void add(String text, boolean listed) {
    out.append(out.isEmpty() || (listed && inList) ? "" : "\n").append(text);
    itemNumber = listed ? itemNumber : 0;
    inList = listed;
    blockAttributes = "";
  }

  /** The paragraph that starts with this text. In a list, the next item ends it. */
  private String rest(String first, boolean listed) {
    StringBuilder text = new StringBuilder(first);
    while (next < lines.size()) {
      String line = lines.get(next);
      if (NOT_PRINTED.matcher(line).matches()
          || VERBATIM.matcher(line).matches()
          || (listed && (ITEM.matcher(line).matches() || TERM.matcher(line).matches()))) {
        break;
      }
      text.append('\n').append(line.strip());
      next++;
    }
    return text.toString();
  }

  private List<String> until(String delimiter) {
    List<String> inside =
        lines.stream().skip(next).takeWhile(line -> !line.equals(delimiter)).toList();
    next += inside.size() + 1;
    return inside;
  }

  /** In columns if they fit, and otherwise a row at a time. The first line has the headers. */
  private void table(List<String> source) {
    List<String> cells = cells(String.join("\n", source));
    int columns = source.isEmpty() ? 1 : Math.max(1, cells(source.get(0)).size());
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i + columns <= cells.size(); i += columns) {
      rows.add(cells.subList(i, i + columns));
    }
    if (rows.isEmpty()) {
      return;
    }
    List<String> headers = rows.remove(0);
    String grid = Grid.of(headers, rows).map(InlineMarkup::plain).text().indent(2);
    if (grid.lines().allMatch(line -> line.length() <= width)) {
      add(grid, false);
      return;
    }
    for (List<String> row : rows) {
      StringBuilder text = new StringBuilder(inline.wrap("**" + row.get(0) + "**", "  ", width));
      for (int i = 1; i < columns; i++) {
        text.append(inline.wrap(headers.get(i) + ": " + row.get(i), "    • ", width));
      }
      add(text.toString(), false);
    }
  }

  private static List<String> cells(String text) {
    return Arrays.stream(text.split("(?<!\\\\)\\|", -1))
        .skip(1)
        .map(cell -> cell.strip().replace("\\|", "|"))
        .toList();
  }
}
