package workbook.worker;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import jdk.jshell.Snippet;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.SnippetWrapper;

/** Maps snippets and stack frames back to the lines of the script's file. */
final class SourceLines {
  private final SourceCodeAnalysis analysis;
  private final Map<Snippet, Integer> starts = new ConcurrentHashMap<>();
  private final Map<StackTraceElement, Integer> frameLines = new ConcurrentHashMap<>();

  SourceLines(SourceCodeAnalysis analysis) {
    this.analysis = analysis;
  }

  void add(Snippet snippet, int line) {
    if (line > 0) {
      starts.put(snippet, line);
      frameLines.clear();
    }
  }

  /** The line of an offset in a snippet's source, or 0 for a snippet that is in no file. */
  int of(Snippet snippet, long offset) {
    Integer start = starts.get(snippet);
    return start == null ? 0 : start + breaksBefore(snippet.source(), offset);
  }

  /** The line of the innermost frame that is the script's own, or 0. */
  int of(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (frame.getClassName().startsWith("REPL.")) {
        int line = frameLines.computeIfAbsent(frame, this::of);
        if (line > 0) {
          return line;
        }
      }
    }
    return 0;
  }

  private int of(StackTraceElement frame) {
    for (Snippet snippet : starts.keySet()) {
      SnippetWrapper wrapper = analysis.wrapper(snippet);
      if ((frame.getClassName() + "$").startsWith(wrapper.fullClassName() + "$")) {
        int end = endOfLine(wrapper.wrapped(), frame.getLineNumber());
        int offset = wrapper.wrappedToSourcePosition(end);
        // Overloads share a class, and the offset may be one in another of them.
        if (snippet.kind() != Snippet.Kind.METHOD
            || standsAt(snippet.source().stripTrailing(), wrapper.wrapped(), end - offset)) {
          return of(snippet, offset);
        }
      }
    }
    return 0;
  }

  /** The offset of the last visible character of a line. */
  private static int endOfLine(String text, int line) {
    int from = 0;
    for (int passed = 1; passed < line; passed++) {
      from = text.indexOf('\n', from) + 1;
    }
    String content = text.substring(from).lines().findFirst().orElse("").stripTrailing();
    return from + Math.max(0, content.length() - 1);
  }

  /** JShell copies a method into its class with blanks for comments and modifiers. */
  private static boolean standsAt(String source, String wrapped, int start) {
    return start >= 0
        && start + source.length() <= wrapped.length()
        && IntStream.range(0, source.length())
            .allMatch(
                i ->
                    wrapped.charAt(start + i) == ' '
                        || wrapped.charAt(start + i) == source.charAt(i));
  }

  static int breaksBefore(String text, long offset) {
    return (int) text.chars().limit(Math.max(0, offset)).filter(c -> c == '\n').count();
  }
}
