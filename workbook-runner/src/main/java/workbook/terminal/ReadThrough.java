package workbook.terminal;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.course.Block;
import workbook.course.Script;
import workbook.engine.ScriptFailure;
import workbook.transcript.LiveLesson;
import workbook.transcript.Subject;

/** Runs a lesson from start to end, and prints it as it goes. */
public final class ReadThrough {
  private final Screen screen;
  private final Script script;
  private final LiveLesson live;
  private Block.@Nullable Prediction asked;

  public ReadThrough(Screen screen, Script script, LiveLesson live) {
    this.screen = screen;
    this.script = script;
    this.live = live;
  }

  public void run() {
    try {
      for (Script.Step step : script.steps()) {
        screen.heading(step.title());
        step.blocks().forEach(block -> show(step, block));
      }
      live.finish();
    } catch (ScriptFailure e) {
      screen.output(live.shell().takeOutput().lines().limit(200).collect(joining("\n")));
      throw WorkbookException.failed(
          script.source().report(e.problem().line(), e.problem().message()));
    }
  }

  private void show(Script.Step step, Block block) {
    if (block instanceof Block.Prose prose) {
      screen.prose(prose.asciidoc());
    } else if (block instanceof Block.Prediction prediction) {
      screen.question(prediction);
      asked = prediction;
    } else if (block instanceof Block.Code code) {
      screen.code(code.source());
      screen.output(live.run(step, code));
      if (asked != null) {
        screen.explanation(asked, "");
        asked = null;
      }
    } else if (block instanceof Block.Reflection reflection) {
      screen.question(reflection);
      screen.modelAnswer(reflection);
    } else if (block instanceof Block.Picture picture) {
      screen.picture(picture, Subject.of(script, step, picture, live.transcript(script)));
    }
  }
}
