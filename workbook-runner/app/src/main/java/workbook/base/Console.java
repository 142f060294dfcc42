package workbook.base;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.regex.Pattern;

/** Results go to standard output; progress and warnings go to standard error. */
public record Console(
    InputStream in, PrintStream out, PrintStream err, boolean terminal, boolean colour) {
  /** The ways that text is marked where there is colour. */
  public enum Style {
    GOOD("32"),
    BAD("31"),
    STRONG("1"),
    FAINT("2"),
    ACCENT("36"),
    KEYWORD("35"),
    LITERAL("33");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  public String paint(Style style, String text) {
    return colour && !text.isEmpty() ? "\033[" + style.code + "m" + text + "\033[0m" : text;
  }

  public String mark(boolean passed) {
    return passed ? paint(Style.GOOD, "✓") : paint(Style.BAD, "✗");
  }

  public void progress(String text) {
    err.println(text);
  }

  /** A script's text with its control characters made visible, so it cannot drive a terminal. */
  public static String printable(String text) {
    return Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n\\t]]")
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(
            found -> String.format(Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
  }

  /** {@code 1 lesson}, {@code 2 lessons}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
