package workbook.render.picture;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import workbook.record.TableState;
import workbook.record.TableState.Version;

/** Which of a table's snapshots descends from which. */
final class SnapshotAncestry {
  private final TableState state;
  private final Map<String, String> parents = new HashMap<>();

  SnapshotAncestry(TableState state) {
    this.state = state;
    state
        .snapshots()
        .forEach(version -> parents.put(version.id(), requireNonNullElse(version.parent(), "")));
  }

  /** The snapshot and its ancestors, as far as the first that has expired. */
  Set<String> line(@Nullable String tip) {
    Set<String> line = new HashSet<>();
    String id = requireNonNullElse(tip, "");
    while (!id.isEmpty() && line.add(id)) {
      id = parents.getOrDefault(id, "");
    }
    return line;
  }

  boolean onABranch(Version version) {
    return state.refs().stream()
        .anyMatch(ref -> ref.branch() && line(ref.snapshot()).contains(version.id()));
  }

  /** Whether main once had the snapshot, and now goes on from one before it. */
  boolean rolledBack(Version version) {
    Set<String> main = line(state.currentSnapshot());
    return !main.contains(version.id())
        && !Collections.disjoint(main, line(version.id()))
        && state.snapshotLog().stream().anyMatch(once -> line(once).contains(version.id()));
  }
}
