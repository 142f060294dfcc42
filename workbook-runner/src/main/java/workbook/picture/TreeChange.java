package workbook.picture;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.observe.TableState;
import workbook.observe.TableState.Entry;
import workbook.observe.TableState.Manifest;
import workbook.observe.TableState.Version;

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

  Mark of(Version version) {
    Mark mark = of(key(version));
    // The snapshot that was current stays in the metadata until it expires.
    return mark == Mark.DROPPED && after.contains(key(version)) ? Mark.UNTOUCHED : mark;
  }

  Mark of(String key) {
    if (!before.contains(key)) {
      return Mark.ADDED;
    } else if (inUse.contains(key)) {
      return Mark.REUSED;
    }
    return currentBefore.contains(key) || !after.contains(key) ? Mark.DROPPED : Mark.UNTOUCHED;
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
