package workbook.teach.export;

import java.util.BitSet;
import java.util.regex.Pattern;

/** Cuts declarations out of Java source, and leaves the rest as it was written. */
final class JavaSourceCutter {
  /** Literals are matched only so that what looks like a comment inside them is passed over. */
  private static final Pattern LITERAL_OR_COMMENT =
      Pattern.compile(
          String.join(
              "|",
              "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"",
              "\"(?:[^\"\\\\]++|\\\\.)*+\"",
              "'(?:[^'\\\\]++|\\\\.)*+'",
              "(//[^\\n]*+|/\\*.*?\\*/)"),
          Pattern.DOTALL);

  private final String text;
  private final StringBuilder code;
  private final BitSet cut = new BitSet();

  JavaSourceCutter(String text) {
    this.text = text;
    // The same text with spaces for comments, since the compiler's trees do not hold them.
    this.code = new StringBuilder(text);
    LITERAL_OR_COMMENT
        .matcher(text)
        .results()
        .filter(found -> found.group(1) != null)
        .forEach(
            found -> code.replace(found.start(), found.end(), " ".repeat(found.group().length())));
  }

  /** Takes the line's end too, if nothing else stands on it. */
  void cut(int start, int end) {
    boolean alone = (start == 0 || text.charAt(start - 1) == '\n') && text.startsWith("\n", end);
    cut.set(start, alone ? end + 1 : end);
  }

  /** Takes the comments above it, and one that ends its last line: they would give it away. */
  void cutWithComments(int start, int end) {
    int from = start;
    while (from > 0 && Character.isWhitespace(code.charAt(from - 1))) {
      from--;
    }
    int lineEnd = code.indexOf("\n", from);
    boolean ownLine = from > 0 && lineEnd >= 0 && lineEnd < start;
    int to = code.indexOf("\n", end) < 0 ? code.length() : code.indexOf("\n", end);
    if (code.substring(end, to).isBlank()) {
      cut.set(ownLine ? lineEnd : from, to);
    } else {
      // The line break stays, or the code that follows might land in a line comment.
      cut.set(ownLine ? lineEnd + 1 : from, end);
    }
  }

  String rest() {
    StringBuilder rest = new StringBuilder();
    for (int i = cut.nextClearBit(0); i < text.length(); i = cut.nextClearBit(i + 1)) {
      rest.append(text.charAt(i));
    }
    return rest.toString();
  }
}
