package workbook.study.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.course.Exercise;
import workbook.course.Source;
import workbook.render.text.JavaHighlighter;
import workbook.render.text.LessonPrinter;
import workbook.run.checkers.CheckResult;
import workbook.run.checkers.Mistake;
import workbook.study.progress.CheckOutcome;

/** Prints how a student's answer did. */
public final class VerdictPrinter {
  private static final int MAX_PRINTED_LINES = 30;

  private final LessonPrinter screen;
  private final Console console;
  private final SuggestedCommands commands;

  public VerdictPrinter(LessonPrinter screen, SuggestedCommands commands) {
    this.screen = screen;
    this.console = screen.console();
    this.commands = commands;
  }

  public void print(CheckOutcome outcome) {
    if (outcome instanceof CheckOutcome.Checked checked) {
      console
          .out()
          .println(verdict(checked.exercise(), checked.answer(), checked.result(), checked.seed()));
      for (String folder : checked.result().kept()) {
        console.progress("A test's catalog and warehouse are kept in " + folder);
      }
    } else if (outcome instanceof CheckOutcome.Unreadable unreadable) {
      String heading = console.mark(false) + " " + unreadable.exercise().id();
      console.out().println(heading + "\n" + screen.wrapped(unreadable.reason(), 2));
    }
  }

  private String verdict(Exercise exercise, Source answer, CheckResult result, long seed) {
    StringBuilder text = new StringBuilder(console.mark(result.passed()) + " " + exercise.id());
    Optional<CheckResult.Mark> failed =
        result.marks().stream().filter(mark -> mark.mistake() != null).findFirst();
    String score =
        result.score() + " of " + Console.count(result.maxScore(), "point") + ", seed " + seed;
    if (failed.isEmpty()) {
      String schedules =
          result.schedules() == 0 ? "" : ", " + Console.count(result.schedules(), "schedule");
      text.append("   " + score + schedules + "\n");
    } else {
      Mistake mistake = result.firstMistake().orElseThrow();
      text.append(mistake.schedule().isEmpty() ? place(answer, mistake) : schedule(mistake));
      text.append(screen.wrapped(mistake.explanation(), 2));
      boolean ran = !mistake.diagnosis().equals(Mistake.DOES_NOT_COMPILE);
      String test = ran ? "Failed: " + failed.get().title() + ". " : "";
      text.append(
          console.paint(Style.FAINT, screen.wrapped(test + score + ".", 2).stripTrailing()) + "\n");
    }
    result.notes().forEach(note -> text.append(screen.wrapped(note, 2)));
    text.append(printed(result.printed()));
    if (exercise.withheldTests() > 0) {
      text.append(
          "  Grading also runs " + Console.count(exercise.withheldTests(), "hidden test") + ".\n");
    }
    if (failed.isPresent() && !exercise.hints().isEmpty()) {
      text.append("  Next: " + commands.of("hint " + exercise.id()) + "\n");
    }
    return text.toString();
  }

  private String place(Source answer, Mistake mistake) {
    return "   "
        + answer.at(mistake.line())
        + "\n"
        + answer
            .line(mistake.line())
            .map(
                line ->
                    "      " + JavaHighlighter.of(console, Console.printable(line.strip())) + "\n")
            .orElse("");
  }

  private static String schedule(Mistake mistake) {
    return "   wrong in this order of events\n" + mistake.scheduleText().indent(2);
  }

  private String printed(String text) {
    List<String> lines = text.lines().toList();
    if (lines.isEmpty()) {
      return "";
    }
    String shown =
        lines.stream()
            .limit(MAX_PRINTED_LINES)
            .map(line -> line.length() > 500 ? line.substring(0, 500) + "…" : line)
            .collect(joining("\n"));
    int more = lines.size() - MAX_PRINTED_LINES;
    return "  You printed:\n"
        + screen
            .withMarginBar(shown + (more > 0 ? "\n… and " + Console.count(more, "more line") : ""))
            .indent(2);
  }
}
