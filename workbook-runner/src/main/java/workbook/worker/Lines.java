package workbook.worker;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jshell.Snippet;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.SnippetWrapper;

/** Maps snippets and stack frames back to the lines of the script's file. */
final class Lines {
  private final SourceCodeAnalysis analysis;
  private final Map<Snippet, Integer> starts = new ConcurrentHashMap<>();

  Lines(SourceCodeAnalysis analysis) {
    this.analysis = analysis;
  }

  void add(Snippet snippet, int line) {
    if (line > 0) {
      starts.put(snippet, line);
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
        int line = of(frame);
        if (line > 0) {
          return line;
        }
      }
    }
    return 0;
  }

  private int of(StackTraceElement frame) {
    int found = 0;
    for (Snippet snippet : starts.keySet()) {
      SnippetWrapper wrapper = analysis.wrapper(snippet);
      if ((frame.getClassName() + "$").startsWith(wrapper.fullClassName() + "$")) {
        String wrapped = wrapper.wrapped();
        int from = 0;
        for (int line = 1; line < frame.getLineNumber(); line++) {
          from = wrapped.indexOf('\n', from) + 1;
        }
        String text = wrapped.substring(from).lines().findFirst().orElse("").stripTrailing();
        found = of(snippet, wrapper.wrappedToSourcePosition(from + Math.max(0, text.length() - 1)));
        // Overloads share a class, so go on unless the line is this snippet's.
        if (snippet.source().contains(text.strip())) {
          return found;
        }
      }
    }
    return found;
  }

  static int breaksBefore(String text, long offset) {
    return (int) text.chars().limit(Math.max(0, offset)).filter(c -> c == '\n').count();
  }
}
