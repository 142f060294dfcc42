package workbook.picture;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.observe.TableState.Version;
import workbook.transcript.Subject;

/** Which snapshot descends from which, also across those that have expired. */
final class Lineage {
  private final Subject.History history;
  private final Map<String, String> parents = new HashMap<>();

  Lineage(Subject.History history) {
    this.history = history;
    Stream.concat(history.earlier().stream(), Stream.of(history.state()))
        .flatMap(state -> state.snapshots().stream())
        .forEach(version -> parents.put(version.id(), requireNonNullElse(version.parent(), "")));
  }

  /** The snapshot and its ancestors, newest first. */
  Set<String> line(@Nullable String tip) {
    Set<String> line = new LinkedHashSet<>();
    String id = requireNonNullElse(tip, "");
    while (!id.isEmpty() && line.add(id)) {
      id = parents.getOrDefault(id, "");
    }
    return line;
  }

  boolean onABranch(Version version) {
    return history.state().refs().stream()
        .anyMatch(ref -> ref.branch() && line(ref.snapshot()).contains(version.id()));
  }

  /** Whether main was seen to have the snapshot, and now goes on from one before it. */
  boolean rolledBack(Version version) {
    Set<String> main = line(history.state().currentSnapshot());
    return !main.contains(version.id())
        && !Collections.disjoint(main, line(version.id()))
        && history.earlier().stream()
            .anyMatch(state -> line(state.currentSnapshot()).contains(version.id()));
  }
}
