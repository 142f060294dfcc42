package workbook.study.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import workbook.base.Console;
import workbook.base.Console.Style;
import workbook.base.WorkbookException;
import workbook.course.Exercise;
import workbook.course.Exercises;
import workbook.course.Source;
import workbook.render.text.JavaHighlighter;
import workbook.render.text.LessonPrinter;
import workbook.run.checkers.AnswerChecker;
import workbook.run.checkers.CheckResult;
import workbook.run.checkers.Mistake;
import workbook.run.workers.WorkerSlot;
import workbook.study.progress.NextSteps;
import workbook.study.progress.WorkFolder;

/** Sets a student their tasks, checks their answers, and tells them how they did. */
public final class Coach {
  private static final int MAX_PRINTED_LINES = 30;

  private final WorkFolder work;
  private final LessonPrinter screen;
  private final Console console;
  private final String flags;

  /** The {@code flags} are what a suggested command needs to reach the same course and folder. */
  public Coach(WorkFolder work, LessonPrinter screen, String flags) {
    this.work = work;
    this.screen = screen;
    this.console = screen.console();
    this.flags = flags;
  }

  public WorkFolder work() {
    return work;
  }

  public LessonPrinter screen() {
    return screen;
  }

  /** A command that the student can paste. */
  public String command(String words) {
    return "./workbook " + words + flags;
  }

  /** Shows the task, and makes sure that there is a file to answer it in. */
  public void setTask(Exercise exercise) {
    work.start(exercise);
    screen.heading("Exercise " + exercise.id() + ": " + exercise.title());
    screen.prose(exercise.task().asciidoc());
    console
        .out()
        .println(
            "Write your answer in "
                + console.paint(Style.ACCENT, work.shown(work.answerFile(exercise)))
                + "\n");
  }

  /** Checks the answer as it is saved now, prints the verdict, and records a pass. */
  public boolean check(Exercise exercise, AnswerChecker answerChecker, WorkerSlot slot) {
    Source answer;
    try {
      answer = work.answer(exercise, answerChecker.limits().scriptBytes());
    } catch (WorkbookException e) {
      console
          .out()
          .println(
              console.mark(false) + " " + exercise.id() + "\n" + screen.wrapped(e.getMessage(), 2));
      return false;
    }
    CheckResult marking = answerChecker.mark(exercise, answer, slot);
    if (marking.passed()) {
      work.update(progress -> progress.withPassed(exercise.id()));
    }
    console.out().println(verdict(exercise, answer, marking, answerChecker.seed()));
    marking
        .kept()
        .forEach(
            folder -> console.progress("A test's catalog and warehouse are kept in " + folder));
    return marking.passed();
  }

  private String verdict(Exercise exercise, Source answer, CheckResult marking, long seed) {
    StringBuilder text = new StringBuilder(console.mark(marking.passed()) + " " + exercise.id());
    Optional<CheckResult.Mark> failed =
        marking.marks().stream().filter(mark -> mark.mistake() != null).findFirst();
    String score =
        marking.score() + " of " + Console.count(marking.maxScore(), "point") + ", seed " + seed;
    if (failed.isEmpty()) {
      text.append("   " + score + "\n");
    } else {
      Mistake mistake = marking.firstMistake().orElseThrow();
      text.append("   " + answer.at(mistake.line()) + "\n");
      answer
          .line(mistake.line())
          .ifPresent(
              line ->
                  text.append(
                      "      "
                          + JavaHighlighter.of(console, Console.printable(line.strip()))
                          + "\n"));
      text.append(screen.wrapped(mistake.text(), 2));
      boolean ran = !mistake.diagnosis().equals(Mistake.DOES_NOT_COMPILE);
      String test = ran ? "Failed: " + failed.get().title() + ". " : "";
      text.append(
          console.paint(Style.FAINT, screen.wrapped(test + score + ".", 2).stripTrailing()) + "\n");
    }
    text.append(printed(marking.printed()));
    if (exercise.withheldTests() > 0) {
      text.append(
          "  Grading also runs " + Console.count(exercise.withheldTests(), "hidden test") + ".\n");
    }
    if (failed.isPresent() && !exercise.hints().isEmpty()) {
      text.append("  Next: " + command("hint " + exercise.id()) + "\n");
    }
    return text.toString();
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
            .barred(shown + (more > 0 ? "\n… and " + Console.count(more, "more line") : ""))
            .indent(2);
  }

  /** Shows the hints that they have seen, and one more. */
  public void hint(Exercise exercise) {
    int all = exercise.hints().size();
    int seen =
        work.update(progress -> progress.withHint(exercise.id(), all)).hintsSeen(exercise.id());
    for (int i = 0; i < seen; i++) {
      screen.heading("Hint " + (i + 1) + " of " + all + " for " + exercise.id());
      screen.prose(exercise.hints().get(i));
    }
    if (seen < all) {
      console.out().println("For another: " + command("hint " + exercise.id()));
    } else {
      console.out().println(all == 0 ? "This exercise has no hints." : "That was the last hint.");
      exercise
          .solution()
          .ifPresent(
              unused ->
                  console
                      .out()
                      .println("To see an answer: " + command("solution " + exercise.id())));
    }
  }

  /** The one command to type next, or nothing when all is done. */
  public Optional<String> next(Exercises exercises) {
    NextSteps nextSteps = new NextSteps(exercises, work.progress());
    return nextSteps
        .lesson()
        .map(
            lesson ->
                nextSteps
                    .exerciseOf(lesson)
                    .filter(unused -> nextSteps.isRead(lesson))
                    .map(e -> "check --watch " + e.id())
                    .orElse("learn " + lesson.number()))
        .map(this::command);
  }

  public void sayWhatIsNext(Exercises exercises) {
    console
        .out()
        .println(
            next(exercises)
                .map(command -> "Next: " + console.paint(Style.ACCENT, command))
                .orElse("You have finished the course."));
  }
}
