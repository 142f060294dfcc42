package workbook.worker;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds characters that come with code pasted from a web page or a word processor. */
final class PastedCharacters {
  /** Comments and literals, where anything goes, or else one suspect. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "//.*+|/\\*(?s:.*?)\\*/|\"\"\"(?:[^\"\\\\]++|\\\\(?s:.)|\"(?!\"\"))*+\"\"\""
              + "|\"(?:[^\"\\\\\\n]++|\\\\.)*+\""
              + "|'(?:[^'\\\\\\n]|\\\\.)++'"
              + "|([\\u2018-\\u201F\\u2013\\u2014\\u2212\\u2026\\u200B\\uFEFF\\p{Zs}&&[^ ]])");

  private PastedCharacters() {}

  static void refuse(String source, int firstLine) {
    Matcher token = TOKEN.matcher(source);
    while (token.find()) {
      if (token.group(1) != null) {
        char found = token.group(1).charAt(0);
        throw ScriptException.rejected(
            firstLine + SourceLines.breaksBefore(source, token.start()),
            String.format(
                Locale.ROOT,
                "Column %d holds %s (U+%04X), probably from pasting. %s",
                token.start() - source.lastIndexOf('\n', token.start()),
                name(found),
                (int) found,
                fix(found)));
      }
    }
  }

  private static String name(char found) {
    if (found >= '\u2018' && found <= '\u201F') {
      return "a curly quote, " + found;
    }
    return switch (found) {
      case '\u00A0', '\u202F', '\u2007' -> "a non-breaking space";
      case '\u200B', '\uFEFF' -> "an invisible character";
      case '\u2026' -> "an ellipsis, " + found;
      case '\u2013', '\u2014', '\u2212' -> "a long dash, " + found;
      default -> "an unusual space";
    };
  }

  private static String fix(char found) {
    return switch (found) {
      case '\u2018', '\u2019', '\u201A', '\u201B' -> "Type a straight ' instead.";
      case '\u201C', '\u201D', '\u201E', '\u201F' -> "Type a straight \" instead.";
      case '\u200B', '\uFEFF' -> "Delete it.";
      case '\u2026' -> "Type three dots instead.";
      case '\u2013', '\u2014', '\u2212' -> "Type - instead.";
      default -> "Type an ordinary space instead.";
    };
  }
}
