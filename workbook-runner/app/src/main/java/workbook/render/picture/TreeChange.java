package workbook.render.picture;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.record.TableState;
import workbook.record.TableState.Entry;
import workbook.record.TableState.Manifest;
import workbook.record.TableState.Version;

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
    Stream<Version> newTips =
        state.snapshots().stream()
            .filter(version -> !before.contains(key(version)))
            .filter(
                version ->
                    state.snapshots().stream()
                        .noneMatch(child -> version.id().equals(child.parent())));
    inUse = keys(state.current().stream());
    keys(newTips).stream().filter(key -> !currentBefore.contains(key)).forEach(inUse::add);
  }

  TreeMark of(Version version) {
    TreeMark mark = of(key(version));
    // The snapshot that was current stays in the metadata until it expires.
    return mark == TreeMark.DROPPED && after.contains(key(version)) ? TreeMark.UNTOUCHED : mark;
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

  static String key(Version version) {
    return "snapshot " + version.id();
  }

  static String key(Manifest manifest) {
    return "manifest " + manifest.name();
  }

  /** Partitions may have files of the same name, and one Puffin file holds many vectors. */
  static String key(Entry file) {
    return "file " + file.partition() + "/" + file.name() + "/" + file.appliesTo();
  }

  private static Set<String> keys(Stream<Version> versions) {
    Set<String> keys = new HashSet<>();
    versions.forEach(
        version -> {
          keys.add(key(version));
          for (Manifest manifest : version.manifests()) {
            if (keys.add(key(manifest))) {
              manifest.files().forEach(file -> keys.add(key(file)));
            }
          }
        });
    return keys;
  }
}
