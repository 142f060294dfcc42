package workbook.terminal;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.course.Block;
import workbook.course.Script;
import workbook.engine.ScriptFailure;
import workbook.remote.CatalogVisit;
import workbook.transcript.LiveLesson;
import workbook.transcript.Subject;

/** Runs a lesson from start to end, and prints it as it goes. */
public final class ReadThrough {
  private final Screen screen;
  private final Script script;
  private final LiveLesson live;
  private final @Nullable CatalogVisit visit;
  private Block.@Nullable Prediction asked;

  public ReadThrough(Screen screen, Script script, LiveLesson live) {
    this(screen, script, live, null);
  }

  /** With a visit, it leaves out what the user's catalog cannot show, and hides its secrets. */
  public ReadThrough(Screen screen, Script script, LiveLesson live, @Nullable CatalogVisit visit) {
    this.visit = visit;
    this.screen = screen;
    this.script = script;
    this.live = live;
  }

  public void run() {
    try {
      for (Script.Step step : script.steps()) {
        screen.heading(step.title());
        Optional<String> obstacle = visit == null ? Optional.empty() : visit.obstacleTo(step);
        obstacle.ifPresentOrElse(
            why -> screen.say("Skipped the step '" + step.name() + "': " + why + "."),
            () -> step.blocks().forEach(block -> show(step, block)));
      }
      live.finish();
    } catch (ScriptFailure e) {
      screen.output(hidden(live.shell().takeOutput()).lines().limit(200).collect(joining("\n")));
      throw WorkbookException.failed(
          script.source().report(e.problem().line(), hidden(e.problem().message())));
    }
  }

  private String hidden(String text) {
    return visit == null ? text : visit.hide(text);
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
    } else if (block instanceof Block.Picture && visit != null) {
      screen.say("(No picture: the workbook cannot watch your catalog from the inside.)");
    } else if (block instanceof Block.Picture picture) {
      screen.picture(picture, Subject.of(script, step, picture, live.transcript(script)));
    }
  }
}
