package workbook.study.terminal;

import java.util.function.IntSupplier;
import workbook.base.Console;
import workbook.base.WorkbookException;
import workbook.render.text.LessonPrinter;
import workbook.study.session.SessionEvent;

/** Puts the events of a lesson into words. */
final class SessionEventPrinter {
  private static final int CODE_INDENT = 2;

  private final int lessonNumber;
  private final LessonPrinter screen;
  private final IntSupplier columns;

  SessionEventPrinter(int lessonNumber, LessonPrinter screen, IntSupplier columns) {
    this.lessonNumber = lessonNumber;
    this.screen = screen;
    this.columns = columns;
  }

  /** {@code Evaluated} is left out: {@link ExperimentOutputPrinter} has shown it as it came. */
  void print(SessionEvent event) {
    if (event instanceof SessionEvent.StepStarted started) {
      screen.heading(heading(started));
    } else if (event instanceof SessionEvent.ProseReached reached) {
      screen.prose(reached.prose().asciidoc());
    } else if (event instanceof SessionEvent.CodeReached reached) {
      screen.code(JavaLineWrapper.of(reached.code().source(), columns.getAsInt() - CODE_INDENT));
    } else if (event instanceof SessionEvent.Printed printed) {
      screen.output(printed.output());
    } else if (event instanceof SessionEvent.PredictionAsked asked) {
      screen.question(asked.prediction());
    } else if (event instanceof SessionEvent.PredictionResolved resolved) {
      screen.explanation(resolved.prediction(), verdict(resolved));
    } else if (event instanceof SessionEvent.ReflectionAsked asked) {
      screen.question(asked.reflection());
    } else if (event instanceof SessionEvent.ModelAnswerRevealed revealed) {
      screen.modelAnswer(revealed.reflection());
    } else if (event instanceof SessionEvent.PictureReached reached) {
      screen.picture(reached.picture(), reached.content());
    } else if (event instanceof SessionEvent.LessonFailed failed) {
      throw WorkbookException.failed(failed.report());
    } else if (!(event instanceof SessionEvent.Evaluated)) {
      printNotice(event);
    }
  }

  private void printNotice(SessionEvent event) {
    if (event instanceof SessionEvent.Resumed) {
      screen.say(
          "Resuming lesson "
              + lessonNumber
              + " where you stopped. To begin it again, type :restart");
    } else if (event instanceof SessionEvent.SavedStepMissing) {
      screen.say(
          "Lesson "
              + lessonNumber
              + " no longer has the step where you stopped, so it starts from the top.");
    } else if (event instanceof SessionEvent.PictureStopped) {
      screen.say("A picture is left out here. To see it, type :replay");
    } else if (event instanceof SessionEvent.PictureEmpty) {
      screen.say(
          "Your experiments have left nothing to draw here. For a clean run of this step, type :replay");
    } else if (event instanceof SessionEvent.OutputDiffers) {
      screen.say(
          "Your experiments have changed this output, so the text may not fit it. For a clean run of this step, type :replay");
    } else if (event instanceof SessionEvent.CodeStopped) {
      screen.say("Stopped. The lesson is replayed up to here on a new catalog.");
    } else if (event instanceof SessionEvent.CodeFailedAfterExperiment failed) {
      screen.say(Console.printable(failed.problem().message()));
      screen.say(
          "This step failed, probably because of an experiment. A clean replay runs the lesson up to here without your experiments, and then this code again.");
    } else if (event instanceof SessionEvent.TooMuchOutput) {
      screen.say("Stopped, as it printed too much.");
    } else if (event instanceof SessionEvent.SnippetFailed failed) {
      screen.say(
          Console.printable(failed.problem().message())
              + (failed.replayed()
                  ? "\nThe lesson is replayed up to here in a new JVM, without your experiments."
                  : ""));
    } else {
      throw new IllegalStateException("The terminal does not expect " + event);
    }
  }

  private String heading(SessionEvent.StepStarted started) {
    return started.step() == 0
        ? "Lesson " + lessonNumber + ": " + started.title()
        : started.title() + " (step " + started.step() + " of " + started.lastStep() + ")";
  }

  private static String verdict(SessionEvent.PredictionResolved resolved) {
    if (resolved.chosen().isEmpty()) {
      return "";
    }
    int chosen = resolved.chosen().getAsInt();
    return chosen == resolved.prediction().right()
        ? "Right."
        : "Not quite: you chose " + LessonPrinter.letter(chosen) + ".";
  }
}
