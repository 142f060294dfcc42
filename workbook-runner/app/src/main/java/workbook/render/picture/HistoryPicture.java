package workbook.render.picture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import workbook.record.TableState;
import workbook.record.TableState.SnapshotState;
import workbook.record.TextDiagrams;

/** A table's snapshots, one a row and oldest first. Main runs down the left, and forks go right. */
final class HistoryPicture {
  private static final int LEFT = SvgCanvas.MARGIN + 10;
  private static final int LANE = 22;
  private static final int ROW = 44;

  private record Position(int lane, int y) {
    int x() {
      return LEFT + lane * LANE;
    }
  }

  private final TableState state;
  private final SnapshotAncestry ancestry;
  private final SvgCanvas canvas = new SvgCanvas();
  private final Map<String, Position> positions = new HashMap<>();

  /** For each lane, the last snapshot in it. */
  private final List<String> lanes = new ArrayList<>(List.of(""));

  private HistoryPicture(TableState state) {
    this.state = state;
    this.ancestry = new SnapshotAncestry(state);
  }

  static MarkupElement svg(String id, String title, TableState state) {
    HistoryPicture picture = new HistoryPicture(state);
    picture.draw();
    String statuses =
        state.snapshots().stream()
            .filter(snapshot -> !picture.status(snapshot).isEmpty())
            .map(snapshot -> snapshot.id() + ": " + picture.status(snapshot) + "\n")
            .collect(joining());
    return picture.canvas.svg(id, title, TextDiagrams.history(state) + statuses);
  }

  private void draw() {
    if (state.snapshots().isEmpty()) {
      canvas.text(
          "", SvgCanvas.MARGIN, SvgCanvas.MARGIN, List.of(SvgText.faint("no snapshot yet")));
    }
    Set<String> main = ancestry.withAncestors(state.currentSnapshot());
    int y = SvgCanvas.MARGIN + 14;
    for (SnapshotState snapshot : state.snapshots()) {
      Position position = new Position(main.contains(snapshot.id()) ? 0 : sideLane(snapshot), y);
      edge(snapshot, position);
      lanes.set(position.lane(), snapshot.id());
      positions.put(snapshot.id(), position);
      y += ROW;
    }
    state
        .snapshots()
        .forEach(snapshot -> row(snapshot, requireNonNull(positions.get(snapshot.id()))));
  }

  /** The lane of its parent, if nothing has followed that there, and else a new one. */
  private int sideLane(SnapshotState snapshot) {
    int lane = lanes.indexOf(requireNonNullElse(snapshot.parent(), ""));
    if (lane > 0) {
      return lane;
    }
    lanes.add("");
    return lanes.size() - 1;
  }

  private void edge(SnapshotState snapshot, Position to) {
    Position from = positions.get(snapshot.parent());
    String style = !ancestry.onABranch(snapshot) ? "dead" : to.lane() == 0 ? "current" : "older";
    if (from == null) {
      if (snapshot.parent() != null) {
        canvas.line("dead", "M# #v-20", to.x(), to.y());
      }
    } else if (from.lane() == to.lane()) {
      canvas.line(style, "M# #V#", from.x(), from.y(), to.y());
    } else {
      // The bend is between two rows, where it meets no snapshot.
      int across = to.x() - from.x();
      canvas.line(style, "M# #c0 28 # 8 # 34V#", from.x(), from.y(), across, across, to.y());
    }
  }

  private String status(SnapshotState snapshot) {
    if (ancestry.rolledBack(snapshot)) {
      return "rolled back";
    }
    return ancestry.onABranch(snapshot) ? "" : "on no branch";
  }

  private void row(SnapshotState snapshot, Position position) {
    boolean live = ancestry.onABranch(snapshot);
    canvas.dot(live ? "snapshot" : "snapshot dead", position.x(), position.y(), 6);
    int x = LEFT + lanes.size() * LANE - 4;
    SvgText name = SvgText.name(snapshot.id());
    boolean orphan = snapshot.parent() != null && !positions.containsKey(snapshot.parent());
    String words =
        Stream.of(snapshot.operation(), status(snapshot), orphan ? "parent expired" : "")
            .filter(part -> !part.isEmpty())
            .collect(joining(", "));
    canvas.text("", x, position.y() - 8, List.of(name));
    canvas.text(live ? "" : "dead", x, position.y() + 9, List.of(SvgText.faint(words)));
    x += name.width() + 10;
    for (TableState.Ref ref : state.refs()) {
      if (ref.snapshot().equals(snapshot.id())) {
        SvgText label = SvgText.strong((ref.branch() ? "branch " : "tag ") + ref.name());
        int width = label.width() + 14;
        canvas.box(
            ref.branch() ? "box party" : "box note",
            x,
            position.y() - 10,
            width,
            19,
            ref.branch() ? 9 : 2);
        canvas.centred("", x + width / 2, position.y() - 9, List.of(label));
        x += width + 6;
      }
    }
  }
}
