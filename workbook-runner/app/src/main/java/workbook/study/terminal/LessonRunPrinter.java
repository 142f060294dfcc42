package workbook.study.terminal;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.catalog.connect.UserCatalogRun;
import workbook.course.Block;
import workbook.course.Script;
import workbook.render.text.LessonPrinter;
import workbook.run.transcript.PictureContent;
import workbook.run.transcript.RunningLesson;
import workbook.run.workers.ScriptFailure;

/** Runs a lesson from start to end, and prints it as it goes. */
public final class LessonRunPrinter {
  private final LessonPrinter screen;
  private final Script script;
  private final RunningLesson live;
  private final @Nullable UserCatalogRun userCatalog;
  private Block.@Nullable Prediction asked;

  public LessonRunPrinter(LessonPrinter screen, Script script, RunningLesson live) {
    this(screen, script, live, null);
  }

  /** With a visit, it leaves out what the user's catalog cannot show, and hides its secrets. */
  public LessonRunPrinter(
      LessonPrinter screen,
      Script script,
      RunningLesson live,
      @Nullable UserCatalogRun userCatalog) {
    this.userCatalog = userCatalog;
    this.screen = screen;
    this.script = script;
    this.live = live;
  }

  public void run() {
    try {
      for (Script.Step step : script.steps()) {
        screen.heading(step.title());
        Optional<String> obstacle =
            userCatalog == null ? Optional.empty() : userCatalog.reasonToSkip(step);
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
    return userCatalog == null ? text : userCatalog.hide(text);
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
    } else if (block instanceof Block.Picture && userCatalog != null) {
      screen.say("(No picture: the workbook cannot watch your catalog from the inside.)");
    } else if (block instanceof Block.Picture picture) {
      screen.picture(picture, PictureContent.of(script, step, picture, live.transcript(script)));
    }
  }
}
