package workbook.record;

import static java.util.stream.Collectors.joining;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Trees, histories and races as plain text, for terminals. */
public final class TextDiagrams {
  private TextDiagrams() {}

  /** The path from the catalog's pointer down to the files of the current snapshot. */
  public static String tree(TableState state) {
    return tree(state, manifest -> "", file -> "");
  }

  /** The same path, with what a scan leaves unopened. */
  public static String plan(ScanPlan plan) {
    return tree(
        plan.state(),
        manifest -> plan.manifests().contains(manifest.name()) ? "" : " × pruned",
        file -> plan.files().contains(file) ? " ✓ read" : " × pruned");
  }

  private static String tree(
      TableState state,
      Function<TableState.Manifest, String> manifestNote,
      Function<TableState.Entry, String> fileNote) {
    StringBuilder text = new StringBuilder("catalog: " + state.table() + "\n");
    text.append("└─ metadata " + state.metadataFile() + " (schema " + state.schemaId() + ")\n");
    Optional<TableState.Version> current = state.current();
    if (current.isEmpty()) {
      return text.append("   └─ no snapshot yet\n").toString();
    }
    TableState.Version version = current.get();
    text.append("   └─ snapshot " + version.id() + " (" + version.operation() + ")\n");
    text.append("      └─ manifest list " + version.manifestList() + "\n");
    for (Iterator<TableState.Manifest> all = version.manifests().iterator(); all.hasNext(); ) {
      TableState.Manifest manifest = all.next();
      text.append(
          "         "
              + fork(all)
              + (manifest.deletes() ? "delete " : "")
              + "manifest "
              + manifest.name());
      text.append(manifest.files().isEmpty() ? " (no live files)" : "");
      text.append(manifestNote.apply(manifest) + "\n");
      for (Iterator<TableState.Entry> files = manifest.files().iterator(); files.hasNext(); ) {
        TableState.Entry file = files.next();
        text.append("         " + (all.hasNext() ? "│  " : "   ") + fork(files));
        text.append(file.name() + " (" + describe(file) + ")" + fileNote.apply(file) + "\n");
      }
    }
    return text.toString();
  }

  private static String fork(Iterator<?> siblings) {
    return siblings.hasNext() ? "├─ " : "└─ ";
  }

  /** What a file holds, in a few words. */
  public static String describe(TableState.Entry file) {
    return (file.content().equals("data") ? "" : file.content() + ", ")
        + (file.rows() == 1 ? "1 row" : file.rows() + " rows")
        + (file.appliesTo().isEmpty() ? "" : " of " + file.appliesTo())
        + (file.partition().isEmpty() ? "" : ", " + file.partition());
  }

  /** One line a snapshot, oldest first, with its parent and the branches and tags on it. */
  public static String history(TableState state) {
    StringBuilder text = new StringBuilder(state.snapshots().isEmpty() ? "no snapshot yet\n" : "");
    for (TableState.Version version : state.snapshots()) {
      String refs =
          state.refs().stream()
              .filter(ref -> ref.snapshot().equals(version.id()))
              .map(ref -> ref.branch() ? ref.name() : "tag " + ref.name())
              .collect(joining(", "));
      text.append(version.id() + "  " + version.operation());
      text.append(version.parent() == null ? "" : ", after " + version.parent());
      text.append(refs.isEmpty() ? "\n" : "  [" + refs + "]\n");
    }
    return text.toString();
  }

  /** Who loaded and committed what, in order. */
  public static String race(List<Event> events) {
    List<List<String>> rows =
        events.stream()
            .filter(TextDiagrams::isRaceEvent)
            .map(event -> List.of(event.actor(), event.table(), describe(event)))
            .toList();
    return Grid.of(List.of("who", "table", "what"), rows).text();
  }

  public static boolean isRaceEvent(Event event) {
    return !event.actor().isEmpty();
  }

  /** What happened, with metadata files named by their version numbers. */
  public static String describe(Event event) {
    String from = version(event.from());
    return switch (event.kind()) {
      case LOAD -> "loads " + version(event.to());
      case COMMIT ->
          event.detail() + ": " + (from.isEmpty() ? "" : from + " → ") + version(event.to());
      case REJECTED -> event.detail() + (from.isEmpty() ? "" : " on " + from) + ": rejected";
      default -> event.detail();
    };
  }

  /** {@code v3} for {@code 00003-….metadata.json}. */
  public static String version(String metadataFile) {
    return metadataFile.replaceFirst("^v?0*(\\d+)[-.].*", "v$1");
  }
}
