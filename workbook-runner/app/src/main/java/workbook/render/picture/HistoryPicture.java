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
import workbook.record.TableState.Version;
import workbook.record.TextDiagrams;

/** A table's snapshots, one a row and oldest first. Main runs down the left, and forks go right. */
final class HistoryPicture {
  private static final int LEFT = SvgCanvas.MARGIN + 10;
  private static final int LANE = 22;
  private static final int ROW = 44;

  private record Spot(int lane, int y) {
    int x() {
      return LEFT + lane * LANE;
    }
  }

  private final TableState state;
  private final SnapshotAncestry lineage;
  private final SvgCanvas canvas = new SvgCanvas();
  private final Map<String, Spot> spots = new HashMap<>();

  /** For each lane, the last snapshot in it. */
  private final List<String> lanes = new ArrayList<>(List.of(""));

  private HistoryPicture(TableState state) {
    this.state = state;
    this.lineage = new SnapshotAncestry(state);
  }

  static MarkupElement svg(String id, String title, TableState state) {
    HistoryPicture picture = new HistoryPicture(state);
    picture.draw();
    String deadEnds =
        state.snapshots().stream()
            .filter(version -> !picture.fate(version).isEmpty())
            .map(version -> version.id() + ": " + picture.fate(version) + "\n")
            .collect(joining());
    return picture.canvas.svg(id, title, TextDiagrams.history(state) + deadEnds);
  }

  private void draw() {
    if (state.snapshots().isEmpty()) {
      canvas.text(
          "", SvgCanvas.MARGIN, SvgCanvas.MARGIN, List.of(SvgText.faint("no snapshot yet")));
    }
    Set<String> main = lineage.line(state.currentSnapshot());
    int y = SvgCanvas.MARGIN + 14;
    for (Version version : state.snapshots()) {
      Spot spot = new Spot(main.contains(version.id()) ? 0 : sideLane(version), y);
      edge(version, spot);
      lanes.set(spot.lane(), version.id());
      spots.put(version.id(), spot);
      y += ROW;
    }
    state.snapshots().forEach(version -> row(version, requireNonNull(spots.get(version.id()))));
  }

  /** The lane of its parent, if nothing has followed that there, and else a new one. */
  private int sideLane(Version version) {
    int lane = lanes.indexOf(requireNonNullElse(version.parent(), ""));
    if (lane > 0) {
      return lane;
    }
    lanes.add("");
    return lanes.size() - 1;
  }

  private void edge(Version version, Spot to) {
    Spot from = spots.get(version.parent());
    String style = !lineage.onABranch(version) ? "dead" : to.lane() == 0 ? "current" : "older";
    if (from == null) {
      if (version.parent() != null) {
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

  private String fate(Version version) {
    if (lineage.rolledBack(version)) {
      return "rolled back";
    }
    return lineage.onABranch(version) ? "" : "on no branch";
  }

  private void row(Version version, Spot spot) {
    boolean live = lineage.onABranch(version);
    canvas.dot(live ? "snapshot" : "snapshot dead", spot.x(), spot.y(), 6);
    int x = LEFT + lanes.size() * LANE - 4;
    SvgText name = SvgText.name(version.id());
    boolean orphan = version.parent() != null && !spots.containsKey(version.parent());
    String words =
        Stream.of(version.operation(), fate(version), orphan ? "parent expired" : "")
            .filter(part -> !part.isEmpty())
            .collect(joining(", "));
    canvas.text("", x, spot.y() - 8, List.of(name));
    canvas.text(live ? "" : "dead", x, spot.y() + 9, List.of(SvgText.faint(words)));
    x += name.width() + 10;
    for (TableState.Ref ref : state.refs()) {
      if (ref.snapshot().equals(version.id())) {
        SvgText label = SvgText.strong((ref.branch() ? "branch " : "tag ") + ref.name());
        int width = label.width() + 14;
        canvas.box(
            ref.branch() ? "box party" : "box note",
            x,
            spot.y() - 10,
            width,
            19,
            ref.branch() ? 9 : 2);
        canvas.centred("", x + width / 2, spot.y() - 9, List.of(label));
        x += width + 6;
      }
    }
  }
}
