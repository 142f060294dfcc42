package workbook.render.picture;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.record.TableState;
import workbook.record.TableState.FileEntry;
import workbook.record.TableState.Manifest;
import workbook.record.TableState.SnapshotState;

/** Compares a table with its previous state, if it had one. */
final class TreeChange {
  private final Set<String> before;
  private final Set<String> after;
  private final Set<String> currentBefore;
  private final Set<String> inUse;

  TreeChange(@Nullable TableState previous, TableState state) {
    before = keys(Stream.ofNullable(previous).flatMap(table -> table.snapshots().stream()));
    after = keys(state.snapshots().stream());
    currentBefore = keys(Stream.ofNullable(previous).flatMap(table -> table.current().stream()));
    // A commit to another branch reuses files too, but one of several to main may drop them again.
    Stream<SnapshotState> newTips =
        state.snapshots().stream()
            .filter(snapshot -> !before.contains(key(snapshot)))
            .filter(
                snapshot ->
                    state.snapshots().stream()
                        .noneMatch(child -> snapshot.id().equals(child.parent())));
    inUse = keys(state.current().stream());
    keys(newTips).stream().filter(key -> !currentBefore.contains(key)).forEach(inUse::add);
  }

  TreeMark of(SnapshotState snapshot) {
    TreeMark mark = of(key(snapshot));
    // The snapshot that was current stays in the metadata until it expires.
    return mark == TreeMark.DROPPED && after.contains(key(snapshot)) ? TreeMark.UNTOUCHED : mark;
  }

  TreeMark of(String key) {
    if (!before.contains(key)) {
      return TreeMark.ADDED;
    } else if (inUse.contains(key)) {
      return TreeMark.REUSED;
    }
    return currentBefore.contains(key) || !after.contains(key)
        ? TreeMark.DROPPED
        : TreeMark.UNTOUCHED;
  }

  static String key(SnapshotState snapshot) {
    return "snapshot " + snapshot.id();
  }

  static String key(Manifest manifest) {
    return "manifest " + manifest.name();
  }

  /** Partitions may have files of the same name, and one Puffin file holds many vectors. */
  static String key(FileEntry file) {
    return "file " + file.partition() + "/" + file.name() + "/" + file.appliesTo();
  }

  private static Set<String> keys(Stream<SnapshotState> snapshots) {
    Set<String> keys = new HashSet<>();
    snapshots.forEach(
        snapshot -> {
          keys.add(key(snapshot));
          for (Manifest manifest : snapshot.manifests()) {
            if (keys.add(key(manifest))) {
              manifest.files().forEach(file -> keys.add(key(file)));
            }
          }
        });
    return keys;
  }
}
