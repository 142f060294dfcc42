package workbook.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;

/** Cuts source text into snippets, and refuses text that JShell would silently misread. */
final class SnippetSplitter {
  /** A snippet. Its source starts at {@code line}; {@code end} is an offset in the whole text. */
  record Piece(String source, int line, int end) {}

  private static final Pattern LEADING = Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+");

  private final SourceCodeAnalysis analysis;
  private final String text;
  private final int firstLine;

  SnippetSplitter(SourceCodeAnalysis analysis, String text, int firstLine) {
    this.analysis = analysis;
    this.text = text;
    this.firstLine = firstLine;
  }

  /** The snippets as a Java programmer would read them. */
  List<Piece> asJava() {
    List<Piece> pieces = new ArrayList<>();
    for (int start = codeFrom(0); start < text.length(); ) {
      if (text.startsWith("/", start) && !text.startsWith("/*", start)) {
        throw ScriptException.rejected(
            lineAt(start),
            "A jshell command is not Java. Take this line out; only a last /exit is allowed.");
      }
      CompletionInfo info = analysis.analyzeCompletion(text.substring(start));
      boolean broken = info.completeness() == Completeness.UNKNOWN;
      if (!broken && !info.completeness().isComplete()) {
        throw ScriptException.rejected(
            lineAt(start),
            "What starts here is never finished. Look for a missing closing brace, bracket,"
                + " quote or semicolon.");
      }
      int end = broken ? text.length() : text.length() - info.remaining().length();
      pieces.add(new Piece(broken ? text.substring(start) : info.source(), lineAt(start), end));
      start = codeFrom(end);
    }
    return pieces;
  }

  /** The same snippets, provided that plain jshell, which reads line by line, finds them too. */
  List<Piece> asPlainJShell() {
    List<Piece> pieces = asJava();
    int start = 0;
    for (Piece piece : pieces) {
      start = codeFrom(start);
      int cut = text.indexOf('\n', start);
      while (cut >= 0 && codeFrom(cut) < piece.end()) {
        if (analysis.analyzeCompletion(text.substring(start, cut)).completeness().isComplete()) {
          throw ScriptException.rejected(lineAt(codeFrom(cut)), fix(codeFrom(cut)));
        }
        cut = text.indexOf('\n', cut + 1);
      }
      start = piece.end();
    }
    return pieces;
  }

  private String fix(int offset) {
    String cause = "Plain jshell would end the statement before this line. ";
    Matcher word =
        Pattern.compile("(else|catch|finally)\\b").matcher(text).region(offset, text.length());
    if (word.lookingAt()) {
      return cause + "Move '" + word.group() + "' up, behind the closing brace.";
    }
    return Character.isJavaIdentifierStart(text.charAt(offset))
        ? cause + "End the line before with a semicolon."
        : cause + "Move '" + text.charAt(offset) + "' to the end of the line before.";
  }

  private int codeFrom(int offset) {
    Matcher leading = LEADING.matcher(text).region(offset, text.length());
    return leading.lookingAt() ? leading.end() : offset;
  }

  private int lineAt(int offset) {
    return firstLine + SourceLines.breaksBefore(text, offset);
  }
}
