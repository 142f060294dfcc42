package workbook.render.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import workbook.base.Console;
import workbook.base.Console.Style;

/** Colours Java for a terminal. */
public final class JavaHighlighter {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>//.*+|/\\*(?s:.*?)\\*/)"
              + "|(?<literal>\"\"\"(?s:.*?)\"\"\"|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)++'|\\d[\\w.]*+)"
              + "|[\\p{L}_$][\\w$]*+");

  private JavaHighlighter() {}

  public static String of(Console console, String source) {
    Matcher token = TOKEN.matcher(source);
    return token.replaceAll(unused -> Matcher.quoteReplacement(painted(console, token)));
  }

  private static String painted(Console console, Matcher token) {
    String text = token.group();
    if (token.group("comment") != null) {
      return console.paint(Style.FAINT, text);
    } else if (token.group("literal") != null) {
      return console.paint(Style.LITERAL, text);
    } else if (SourceVersion.isKeyword(text) || text.equals("var")) {
      return console.paint(Style.KEYWORD, text);
    }
    return Character.isUpperCase(text.charAt(0)) ? console.paint(Style.ACCENT, text) : text;
  }
}
