package workbook.study.terminal;

import workbook.render.text.LessonPrinter;

/** Shows what a student's snippet prints, a line at a time as it comes, up to a limit. */
final class ExperimentOutputPrinter {
  private static final int MAX_LINES = 100;
  private static final int MAX_LINE_CHARS = 2000;

  private final LessonPrinter screen;
  private final StringBuilder pending = new StringBuilder();
  private long lines;

  ExperimentOutputPrinter(LessonPrinter screen) {
    this.screen = screen;
  }

  void add(String text) {
    pending.append(text);
    int end = pending.lastIndexOf("\n") + 1;
    pending.substring(0, end).lines().forEach(this::show);
    pending.delete(0, end);
  }

  void end() {
    if (!pending.isEmpty()) {
      show(pending.toString());
    }
    if (lines > MAX_LINES) {
      print("… and " + workbook.base.Console.count(lines - MAX_LINES, "more line"));
    }
    screen.console().out().println();
  }

  private void show(String line) {
    if (++lines <= MAX_LINES) {
      print(line.length() > MAX_LINE_CHARS ? line.substring(0, MAX_LINE_CHARS) + "…" : line);
    }
  }

  private void print(String line) {
    screen.console().out().print(screen.withMarginBar(line + "\n"));
  }
}
