package workbook.render.picture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workbook.base.Console;
import workbook.record.RecordedSchedules.Move;
import workbook.record.RecordedSchedules.Run;
import workbook.run.transcript.PictureContent;

/**
 * Schedules as a tree of folds, one for each choice of who moves next. It can be played as it is,
 * and {@code scheduler.js} reads it to offer buttons.
 */
final class SchedulerFigure {
  private final List<Run> runs;
  private final List<String> actors;

  private SchedulerFigure(PictureContent.Schedules schedules) {
    this.runs = schedules.runs();
    this.actors = schedules.actors();
  }

  static MarkupElement of(String title, PictureContent.Schedules schedules) {
    SchedulerFigure figure = new SchedulerFigure(schedules);
    MarkupElement tree =
        figure.addChoices(new MarkupElement("div", "scheduler-tree"), schedules.runs(), 0);
    return new MarkupElement("div", "drawing scheduler")
        .set("role", "group")
        .set("aria-label", title)
        .add(new MarkupElement("div", "scheduler-prompt").text("Who moves next?"))
        .add(tree)
        .add(figure.failing());
  }

  /** Adds what can follow the first {@code done} moves, which these runs have in common. */
  private MarkupElement addChoices(MarkupElement parent, List<Run> alike, int done) {
    // Runs with the same steps can end differently, and then the wrong one matters.
    alike.stream()
        .filter(run -> run.moves().size() == done)
        .max(Comparator.comparing(Run::wrong))
        .ifPresent(run -> parent.add(ending(run)));
    Map<Move, List<Run>> next =
        alike.stream()
            .filter(run -> run.moves().size() > done)
            .sorted(Comparator.comparingInt(run -> lane(run.moves().get(done))))
            .collect(groupingBy(run -> run.moves().get(done), LinkedHashMap::new, toList()));
    next.forEach(
        (move, further) -> {
          boolean ambiguous = next.keySet().stream().anyMatch(other -> looksLike(move, other));
          MarkupElement fold =
              new MarkupElement("details", "scheduler-move")
                  .set("data-lane", lane(move))
                  .add(line("summary", move, ambiguous ? move.action() : move.intent()))
                  .add(new MarkupElement("div", "scheduler-action").text(move.action()));
          parent.add(addChoices(fold, further, done + 1));
        });
    return parent;
  }

  private static boolean looksLike(Move move, Move other) {
    return !move.equals(other)
        && move.actor().equals(other.actor())
        && move.intent().equals(other.intent());
  }

  private int lane(Move move) {
    return actors.indexOf(move.actor());
  }

  private static MarkupElement line(String tag, Move move, String words) {
    return new MarkupElement(tag)
        .add(new MarkupElement("b").text(move.actor()))
        .text(" ")
        .add(new MarkupElement("span").text(words));
  }

  private MarkupElement ending(Run run) {
    return new MarkupElement("div", "scheduler-ending " + (run.wrong() ? "broken" : "holds"))
        .set("data-rank", runs.indexOf(run))
        .add(new MarkupElement("b").text(run.wrong() ? "Wrong. " : "The invariant holds."))
        .text(run.cause());
  }

  private MarkupElement failing() {
    MarkupElement fold =
        new MarkupElement("details", "scheduler-failing")
            .add(new MarkupElement("summary").text("Show me a failing one"));
    Optional<Run> simplest = runs.stream().filter(Run::wrong).findFirst();
    if (simplest.isEmpty()) {
      String count = Console.count(runs.size(), "recorded schedule");
      return fold.add(
          new MarkupElement("div", "scheduler-ending holds")
              .add(new MarkupElement("b").text("There is none. "))
              .text("The invariant holds in the " + count + "."));
    }
    MarkupElement steps = new MarkupElement("ol");
    simplest.get().moves().forEach(move -> steps.add(line("li", move, move.action())));
    return fold.add(steps).add(ending(simplest.get()));
  }
}
