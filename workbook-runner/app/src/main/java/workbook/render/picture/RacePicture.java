package workbook.render.picture;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import workbook.record.Event;
import workbook.record.TextDiagrams;

/** A sequence diagram. Time runs down, and the catalog stands in the middle of the actors. */
final class RacePicture {
  private static final int HEADER = 28;
  private static final int NOTE_WRAP = 130;

  /** An event, and how often it happened in a row. */
  private record Row(Event event, int times) {}

  private final SvgCanvas canvas = new SvgCanvas();
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Integer> lifelines = new LinkedHashMap<>();
  private final boolean severalTables;
  private final int wrap;
  private int gap;
  private int catalog;
  private int right;

  private RacePicture(List<Event> events) {
    for (Event event : events) {
      int last = rows.size() - 1;
      if (last >= 0 && rows.get(last).event().equals(event)) {
        rows.set(last, new Row(event, rows.get(last).times() + 1));
      } else {
        rows.add(new Row(event, 1));
      }
    }
    severalTables =
        events.stream().map(Event::table).filter(table -> !table.isEmpty()).distinct().count() > 1;
    // By name, so that Alice and Bob keep their sides from one picture to the next.
    List<String> actors = events.stream().map(Event::actor).distinct().sorted().toList();
    // One or two actors fit the screen of a phone.
    wrap = actors.size() == 1 ? 190 : 104;
    place(actors);
  }

  static MarkupElement svg(String id, String title, List<Event> events) {
    RacePicture picture = new RacePicture(events);
    picture.draw();
    return picture.canvas.svg(id, title, TextDiagrams.race(events));
  }

  private void place(List<String> actors) {
    gap =
        28
            + rows.stream()
                .filter(row -> !isNote(row))
                .mapToInt(row -> SvgText.widest(label(row)))
                .reduce(wrap, Math::max);
    int onTheLeft = Math.max(1, actors.size() / 2);
    right = SvgCanvas.MARGIN;
    catalog = right + headerWidth("catalog") / 2;
    for (int i = 0; i < actors.size(); i++) {
      int half = headerWidth(actors.get(i)) / 2;
      int x = i == onTheLeft ? Math.max(right + half, catalog + gap) : right + half;
      lifelines.put(actors.get(i), x);
      right = x + half + 8;
      if (i == onTheLeft - 1) {
        catalog = Math.max(x + gap, right + headerWidth("catalog") / 2);
        right = catalog + headerWidth("catalog") / 2 + 8;
      }
    }
    right -= 8;
  }

  private static int headerWidth(String name) {
    return SvgText.strong(name).width() + 18;
  }

  private static boolean isNote(Row row) {
    return !Set.of(Event.Kind.LOAD, Event.Kind.COMMIT, Event.Kind.REJECTED)
        .contains(row.event().kind());
  }

  private List<SvgText> label(Row row) {
    Event event = row.event();
    String from = TextDiagrams.version(event.from());
    List<SvgText> lines = new ArrayList<>();
    switch (event.kind()) {
      case LOAD -> lines.add(SvgText.plain(TextDiagrams.describe(event)));
      case COMMIT -> {
        lines.addAll(SvgText.strong(event.detail()).wrap(wrap));
        lines.add(SvgText.plain(from.isEmpty() ? "committed" : "on " + from + ": committed"));
      }
      case REJECTED -> {
        lines.addAll(SvgText.strong(event.detail()).wrap(wrap));
        lines.add(SvgText.plain(from.isEmpty() ? "rejected" : "on " + from + ": rejected"));
      }
      default -> lines.addAll(SvgText.plain(event.detail()).wrap(NOTE_WRAP));
    }
    if (row.times() > 1) {
      lines.add(SvgText.faint(row.times() + " times"));
    }
    if (severalTables && !event.table().isEmpty()) {
      lines.add(0, SvgText.faint(event.table()));
    }
    return lines;
  }

  private int height(Row row) {
    return label(row).size() * SvgText.HEIGHT + (isNote(row) ? 20 : 16);
  }

  private void draw() {
    int y = SvgCanvas.MARGIN + HEADER + 10;
    int bottom = y + rows.stream().mapToInt(this::height).sum() + 4;
    lifelines.forEach((actor, x) -> lifeline("actor", actor, x, bottom));
    lifeline("party", "catalog", catalog, bottom);
    for (Row row : rows) {
      int x = requireNonNull(lifelines.get(row.event().actor()));
      if (isNote(row)) {
        note(label(row), x, y + 2);
      } else {
        message(row, x, y);
      }
      y += height(row);
    }
  }

  private void lifeline(String style, String name, int x, int bottom) {
    int width = headerWidth(name);
    canvas.line("lifeline " + style, "M# #V#", x, SvgCanvas.MARGIN + HEADER, bottom);
    canvas.box("box " + style, x - width / 2, SvgCanvas.MARGIN, width, HEADER, 5);
    canvas.centred("", x, SvgCanvas.MARGIN + 6, List.of(SvgText.strong(name)));
    canvas.growTo(x, bottom);
  }

  private void note(List<SvgText> lines, int x, int top) {
    int width = SvgText.widest(lines) + 14;
    int left = Math.max(SvgCanvas.MARGIN, Math.min(x - width / 2, right - width));
    canvas.box("box note", left, top, width, lines.size() * SvgText.HEIGHT + 8, 2);
    canvas.centred("", left + width / 2, top + 4, lines);
  }

  private void message(Row row, int actor, int top) {
    List<SvgText> lines = label(row);
    int inward = actor < catalog ? 1 : -1;
    int y = top + lines.size() * SvgText.HEIGHT + 4;
    canvas.centred("", catalog - inward * (gap / 2 + 4), top, lines);
    canvas.dot("origin", row.event().kind() == Event.Kind.LOAD ? catalog : actor, y, 2);
    switch (row.event().kind()) {
      case LOAD -> arrow("load", catalog, actor + inward, y);
      case COMMIT -> {
        SvgText version = SvgText.strong(TextDiagrams.version(row.event().to()));
        int half = version.width() / 2 + 6;
        arrow("commit", actor, catalog - inward * (half + 1), y);
        canvas.box("badge added", catalog - half, y - 9, 2 * half, 18, 9);
        canvas.centred("sign", catalog, y - 8, List.of(version));
      }
      default -> {
        arrow("rejected", actor, catalog - inward * 9, y);
        canvas.line("rejected cross", "M# #l12 12m0 -12l-12 12", catalog - 6, y - 6);
      }
    }
  }

  private void arrow(String style, int from, int to, int y) {
    canvas.line(style, "M# #H#", from, y, to);
    canvas.arrowhead(style, to, y, Integer.signum(to - from));
  }
}
