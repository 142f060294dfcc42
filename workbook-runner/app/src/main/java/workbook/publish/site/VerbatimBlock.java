package workbook.publish.site;

import java.util.List;
import java.util.regex.Pattern;
import workbook.base.Console;

/** AsciiDoc blocks that show any text as it is. They need no extension, so other tools agree. */
final class VerbatimBlock {
  /** Lines that act even inside a block: directives, and the end of this block or an outer one. */
  private static final Pattern ACTIVE =
      Pattern.compile(
          "\\\\?(?:include|ifdef|ifndef|ifeval|endif)::.*|(?:[-.=*_+/]{4,}|--|```|[|,:!]={3,})\\s*",
          Pattern.DOTALL);

  private VerbatimBlock() {}

  static String java(String role, String code) {
    return block("source." + role + ",java", "----", code);
  }

  static String text(String role, String text) {
    return block("literal." + role, "....", text);
  }

  private static String block(String style, String delimiter, String text) {
    List<String> lines = Console.printable(text).lines().toList();
    // Naming the substitutions turns callouts off.
    String substitutions = "specialchars";
    if (lines.stream().anyMatch(ACTIVE.asMatchPredicate())) {
      substitutions = "attributes,specialchars";
      lines = lines.stream().map(VerbatimBlock::escapeDirectives).toList();
    }
    return String.join(
        "\n",
        "[" + style + ",subs=\"" + substitutions + "\"]",
        delimiter,
        String.join("\n", lines),
        delimiter);
  }

  /**
   * Breaks up what AsciiDoc would act on with an attribute that is empty. A backslash would not do:
   * it cannot protect a directive that has a backslash already.
   */
  private static String escapeDirectives(String line) {
    return (ACTIVE.matcher(line).matches() ? "{empty}" : "") + line.replace("{", "{{empty}");
  }
}
