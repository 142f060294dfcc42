package workbook.run.transcript;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import workbook.record.RecordedSchedules.Run;

/** Schedules as text: who moves in each, with a letter for each step, under its verdict. */
final class ScheduleOrders {
  private static final int WIDTH = 72;
  private static final int MAX_ORDERS = 72;

  private ScheduleOrders() {}

  static String text(PictureContent.Schedules schedules) {
    Map<String, String> letters = letters(schedules.actors());
    StringBuilder text = new StringBuilder("Each word is a schedule, and each letter a step: ");
    text.append(
        schedules.actors().stream()
            .map(actor -> letters.get(actor) + " is " + actor)
            .collect(joining(", ", "", ".\n")));
    schedules.runs().stream()
        .collect(
            groupingBy(
                run -> run.wrong() ? "Wrong: " + run.cause() : "The invariant holds.",
                LinkedHashMap::new,
                mapping(run -> order(run, letters), toList())))
        .forEach(
            (verdict, orders) ->
                text.append("\n" + verdict)
                    .append(" (" + orders.size() + " of " + schedules.runs().size() + ")\n")
                    .append(columns(orders).indent(2)));
    return text.toString();
  }

  /** The initials, or A, B and so on if two are the same. */
  private static Map<String, String> letters(List<String> actors) {
    Map<String, String> letters = new LinkedHashMap<>();
    for (String actor : actors) {
      letters.put(actor, Character.toString(actor.codePoints().findFirst().orElse('?')));
    }
    if (letters.values().stream().distinct().count() < actors.size()) {
      letters.replaceAll((actor, initial) -> Character.toString('A' + actors.indexOf(actor)));
    }
    return letters;
  }

  private static String order(Run run, Map<String, String> letters) {
    return run.moves().stream().map(move -> letters.get(move.actor())).collect(joining());
  }

  private static String columns(List<String> orders) {
    List<String> shown = orders.stream().limit(MAX_ORDERS).sorted().toList();
    int width = shown.stream().mapToInt(String::length).max().orElse(0) + 2;
    int across = Math.max(1, WIDTH / width);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < shown.size(); i += across) {
      text.append(
              shown.subList(i, Math.min(i + across, shown.size())).stream()
                  .map(order -> order + " ".repeat(width - order.length()))
                  .collect(joining())
                  .stripTrailing())
          .append('\n');
    }
    int more = orders.size() - shown.size();
    return text + (more > 0 ? "… and " + more + " more\n" : "");
  }
}
