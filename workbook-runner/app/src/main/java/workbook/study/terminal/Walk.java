package workbook.study.terminal;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import workbook.base.Console;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;
import workbook.course.Block;
import workbook.course.LessonFolder;
import workbook.course.Script;
import workbook.render.text.LessonPrinter;
import workbook.run.transcript.PictureContent;
import workbook.run.transcript.RecordedOutput;
import workbook.run.transcript.Transcript;
import workbook.run.workers.ScriptFailure;

/** Takes a student through a lesson's steps, and keeps their place. */
final class Walk {
  private static final int CODE_INDENT = 2;

  private final LessonFolder lesson;
  private final Script script;
  private final Coach coach;
  private final LessonPrinter screen;
  private final Desk desk;
  private final Bench bench;

  Walk(LessonFolder lesson, Script script, Coach coach, Desk desk, Bench bench) {
    this.lesson = lesson;
    this.script = script;
    this.coach = coach;
    this.screen = coach.screen();
    this.desk = desk;
    this.bench = bench;
  }

  /** Tells whether they went on from the last step, where Enter does what {@code last} says. */
  boolean run(String last) {
    int at = resumeAt();
    bench.replayTo(at);
    while (at < script.steps().size()) {
      try {
        show(at, last);
        at++;
      } catch (Leave leave) {
        if (leave.to() == Leave.To.EXIT) {
          return false;
        }
        at =
            switch (leave.to()) {
              case START -> 0;
              case LAST_STEP -> Math.max(0, at - 1);
              default -> at;
            };
        bench.replayTo(at);
        screen.console().out().println();
      }
    }
    return true;
  }

  private int resumeAt() {
    String saved = coach.work().progress().steps().get(lesson.id());
    int at =
        script.steps().stream()
            .map(Script.Step::name)
            .toList()
            .indexOf(saved == null ? "intro" : saved);
    if (at < 0) {
      screen.say(
          "Lesson "
              + lesson.number()
              + " no longer has the step where you stopped, so it starts from the top.");
    } else if (at > 0) {
      screen.say(
          "Resuming lesson "
              + lesson.number()
              + " where you stopped. To begin it again, type :restart");
    }
    return Math.max(0, at);
  }

  private void show(int at, String last) {
    Script.Step step = script.steps().get(at);
    int steps = script.steps().size() - 1;
    coach.work().update(progress -> progress.atStep(lesson.id(), step.name()));
    screen.heading(
        at == 0
            ? "Lesson " + lesson.number() + ": " + step.title()
            : step.title() + " (step " + at + " of " + steps + ")");
    Block.Prediction waiting = null;
    for (Block block : step.blocks()) {
      if (block instanceof Block.Prose prose) {
        screen.prose(prose.asciidoc());
      } else if (block instanceof Block.Prediction prediction) {
        waiting = prediction;
      } else if (block instanceof Block.Code code) {
        code(new Bench.Cell(step, code), waiting);
        waiting = null;
      } else if (block instanceof Block.Reflection reflection) {
        screen.question(reflection);
        desk.reflect();
        screen.modelAnswer(reflection);
      } else if (block instanceof Block.Picture picture) {
        picture(step, picture);
      }
    }
    if (at == steps) {
      coach.work().update(progress -> progress.withFinished(lesson.id()));
    }
    desk.pause(at == steps ? last : "for the next step");
  }

  /** A question comes after its code, so that its options are in sight at the prompt. */
  private void code(Bench.Cell cell, Block.@Nullable Prediction prediction) {
    screen.code(JavaLineWrapper.of(cell.code().source(), desk.columns() - CODE_INDENT));
    if (prediction != null) {
      screen.question(prediction);
      int guess = guess(prediction);
      run(cell);
      screen.explanation(
          prediction,
          guess < 0
              ? ""
              : guess == prediction.right()
                  ? "Right."
                  : "Not quite: you chose " + LessonPrinter.letter(guess) + ".");
    } else if (cell.code().onlyImports() && !bench.touched()) {
      bench.runAhead(cell);
    } else {
      desk.pause("to run it");
      run(cell);
    }
  }

  /** The option that they chose, or -1 if they would rather just see. */
  private int guess(Block.Prediction prediction) {
    char last = LessonPrinter.letter(prediction.options().size() - 1);
    while (true) {
      String answer =
          desk.ask(
              "Type a–" + last + ", then Enter",
              text -> text.matches("([a-zA-Z0-9][).]?)?") && !text.equals("q"));
      if (answer.isEmpty()) {
        return -1;
      }
      char letter = Character.toLowerCase(answer.charAt(0));
      if (letter >= 'a' && letter <= last) {
        return letter - 'a';
      }
      screen.say("Choose a letter from a to " + last + ", or press Enter to see without a guess.");
    }
  }

  private void run(Bench.Cell cell) {
    while (true) {
      try {
        String output = bench.run(cell);
        screen.output(output);
        if (!output.isEmpty() && bench.touched() && differs(cell.step())) {
          screen.say(
              "Your experiments have changed this output, so the text may not fit it. For a clean run of this step, type :replay");
        }
        return;
      } catch (ScriptFailure e) {
        recover(e);
      }
    }
  }

  /** A block that has half run cannot be run again as it is, so both ways out are replays. */
  private void recover(ScriptFailure failure) {
    boolean stopped = bench.interrupted();
    screen.output(bench.leftoverOutput().lines().limit(40).collect(joining("\n")));
    if (stopped) {
      bench.replay();
      screen.say("Stopped. The lesson is replayed up to here on a new catalog.");
      desk.pause("to run it");
    } else if (bench.touched()) {
      screen.say(Console.printable(failure.problem().message()));
      screen.say(
          "This step failed, probably because of an experiment. A clean replay runs the lesson up to here without your experiments, and then this code again.");
      desk.pause("to replay");
      bench.replay();
    } else {
      throw bench.broken(failure);
    }
  }

  /** Whether the step has printed something else so far than in its recorded run. */
  private boolean differs(Script.Step step) {
    if (!Files.isRegularFile(lesson.outputFile())) {
      return false;
    }
    Transcript run = bench.record();
    String printed =
        RecordedOutput.of(
            new Transcript(
                run.format(),
                run.lesson(),
                run.iceberg(),
                run.inputs(),
                run.step(step.name()).stream().toList()));
    return !TextFiles.read(lesson.outputFile())
        .contains(printed.substring(printed.indexOf('\n') + 1));
  }

  private void picture(Script.Step step, Block.Picture picture) {
    PictureContent subject;
    try {
      subject = PictureContent.of(script, step, picture, bench.record());
    } catch (ScriptFailure e) {
      screen.say("A picture is left out here. To see it, type :replay");
      return;
    } catch (WorkbookException e) {
      if (!bench.touched()) {
        throw e;
      }
      screen.say(
          "Your experiments have left nothing to draw here. For a clean run of this step, type :replay");
      return;
    }
    screen.picture(picture, subject);
  }
}
