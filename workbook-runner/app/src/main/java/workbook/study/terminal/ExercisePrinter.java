package workbook.study.terminal;

import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.course.Exercise;
import workbook.render.text.LessonPrinter;
import workbook.study.progress.RevealedHints;
import workbook.study.progress.WorkFolder;

/** Prints an exercise's task and its hints. */
public final class ExercisePrinter {
  private final LessonPrinter screen;
  private final Console console;
  private final SuggestedCommands commands;

  public ExercisePrinter(LessonPrinter screen, SuggestedCommands commands) {
    this.screen = screen;
    this.console = screen.console();
    this.commands = commands;
  }

  public void task(Exercise exercise, WorkFolder work) {
    screen.heading("Exercise " + exercise.id() + ": " + exercise.title());
    screen.prose(exercise.task().asciidoc());
    String file = work.shown(work.answerFile(exercise));
    console.out().println("Write your answer in " + console.paint(Style.ACCENT, file) + "\n");
  }

  public void hints(RevealedHints revealed) {
    Exercise exercise = revealed.exercise();
    int all = exercise.hints().size();
    for (int i = 0; i < revealed.hints().size(); i++) {
      screen.heading("Hint " + (i + 1) + " of " + all + " for " + exercise.id());
      screen.prose(revealed.hints().get(i));
    }
    if (revealed.hasMore()) {
      console.out().println("For another: " + commands.of("hint " + exercise.id()));
      return;
    }
    console.out().println(all == 0 ? "This exercise has no hints." : "That was the last hint.");
    if (exercise.solution().isPresent()) {
      console.out().println("To see an answer: " + commands.of("solution " + exercise.id()));
    }
  }
}
