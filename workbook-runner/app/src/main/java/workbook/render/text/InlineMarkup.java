package workbook.render.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import workbook.base.Console;
import workbook.base.Console.Style;

/** AsciiDoc's inline markup, as styled words that can be wrapped. */
final class InlineMarkup {
  private static final Pattern MARKUP =
      Pattern.compile(
          String.join(
              "|",
              "`\\+(?<literal>.+?)\\+`",
              "``?(?<code>[^`]+)``?",
              "pass:\\w*\\[(?<pass>.*?)]",
              "(?<![\\w+])\\+(?<plain>\\S|\\S.*?\\S)\\+(?![\\w+])",
              "(?:link:)?(?<url>https?://[^\\s\\[]+)\\[(?<label>[^]]*)]",
              "(?:xref:|link:|kbd:)[^\\s\\[]*\\[(?<text>[^]]*)]",
              "<<(?:[^,>]*,\\s*)?(?<target>[^>]+)>>",
              "\\*\\*(?<strong>.+?)\\*\\*",
              "(?<![\\w*])\\*(?<bold>\\S|\\S.*?\\S)\\*(?![\\w*])",
              "(?<!\\w)_(?<italic>\\S|\\S.*?\\S)_(?!\\w)"));

  private static final Map<String, String> REPLACEMENTS =
      Map.of(
          "{nbsp}", " ", "{empty}", "", "{plus}", "+", " -- ", " – ", "->", "→", "\\*", "*", "\\{",
          "{");

  private record Span(String text, @Nullable Style style) {}

  private final Console console;

  InlineMarkup(Console console) {
    this.console = console;
  }

  /** The text in lines of at most {@code width}, the first after {@code lead}. */
  String wrap(String asciidoc, String lead, int width) {
    StringBuilder out = new StringBuilder(lead);
    int column = lead.length();
    for (List<Span> word : words(asciidoc)) {
      int length = word.stream().mapToInt(span -> span.text().length()).sum();
      if (column > lead.length()) {
        boolean fits = column + 1 + length <= width;
        out.append(fits ? " " : "\n" + " ".repeat(lead.length()));
        column = fits ? column + 1 : lead.length();
      }
      word.forEach(
          span ->
              out.append(
                  span.style() == null ? span.text() : console.paint(span.style(), span.text())));
      column += length;
    }
    return out.append('\n').toString();
  }

  static String plain(String asciidoc) {
    return spans(asciidoc.replace('\n', ' '), null).stream().map(Span::text).collect(joining());
  }

  private static List<List<Span>> words(String asciidoc) {
    List<List<Span>> words = new ArrayList<>(List.of(new ArrayList<>()));
    for (Span span : spans(asciidoc.replaceAll("( \\+)?\n", " "), null)) {
      String[] parts = span.text().split(" ", -1);
      for (int i = 0; i < parts.length; i++) {
        if (i > 0) {
          words.add(new ArrayList<>());
        }
        if (!parts[i].isEmpty()) {
          words.get(words.size() - 1).add(new Span(parts[i], span.style()));
        }
      }
    }
    words.removeIf(List::isEmpty);
    return words;
  }

  private static List<Span> spans(String text, @Nullable Style outer) {
    List<Span> spans = new ArrayList<>();
    Matcher found = MARKUP.matcher(text);
    int done = 0;
    while (found.find()) {
      spans.add(new Span(replaced(text.substring(done, found.start())), outer));
      first(found, "literal", "code").ifPresent(code -> spans.add(new Span(code, Style.ACCENT)));
      first(found, "pass", "plain").ifPresent(plain -> spans.add(new Span(plain, outer)));
      first(found, "label", "text", "target").ifPresent(label -> spans.addAll(spans(label, outer)));
      first(found, "url").ifPresent(url -> spans.add(new Span(" (" + url + ")", Style.FAINT)));
      first(found, "strong", "bold", "italic")
          .ifPresent(inner -> spans.addAll(spans(inner, Style.STRONG)));
      done = found.end();
    }
    spans.add(new Span(replaced(text.substring(done)), outer));
    return spans;
  }

  private static Optional<String> first(Matcher found, String... groups) {
    return Arrays.stream(groups).map(found::group).filter(Objects::nonNull).findFirst();
  }

  private static String replaced(String text) {
    String result = text;
    for (Map.Entry<String, String> replacement : REPLACEMENTS.entrySet()) {
      result = result.replace(replacement.getKey(), replacement.getValue());
    }
    return result;
  }
}
