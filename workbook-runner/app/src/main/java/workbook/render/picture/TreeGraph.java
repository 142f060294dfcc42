package workbook.render.picture;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workbook.base.Console;
import workbook.record.ScanPlan;
import workbook.record.TableState;
import workbook.record.TableState.FileEntry;
import workbook.record.TableState.Manifest;
import workbook.record.TableState.SnapshotState;

/** The boxes below a metadata file, marked and folded. What several share is there once. */
record TreeGraph(List<TreeNode> snapshots, List<TreeNode> manifests, List<TreeNode> files) {
  private static final int MAX_SNAPSHOTS = 3;
  private static final int MAX_RUN = 4;
  private static final int WRAP = 200;

  static TreeGraph of(@Nullable TableState previous, TableState state) {
    TreeChange change = new TreeChange(previous, state);
    List<SnapshotState> expired =
        newestFirst(previous).stream().filter(s -> change.of(s) == TreeMark.DROPPED).toList();
    List<SnapshotState> shown = new ArrayList<>(chosen(previous, state));
    List<TreeNode> snapshots = new ArrayList<>();
    shown.forEach(snapshot -> snapshots.add(snapshot(snapshot, state, change.of(snapshot))));
    for (TreeMark mark : List.of(TreeMark.ADDED, TreeMark.UNTOUCHED)) {
      long rest =
          state.snapshots().stream()
              .filter(
                  s ->
                      !shown.contains(s)
                          && (change.of(s) == TreeMark.ADDED) == (mark == TreeMark.ADDED))
              .count();
      foldSnapshots(rest, "more snapshot", mark, snapshots);
    }
    if (!expired.isEmpty()) {
      shown.add(expired.get(0));
      snapshots.add(snapshot(expired.get(0), state, TreeMark.DROPPED));
      foldSnapshots(expired.size() - 1, "more expired snapshot", TreeMark.DROPPED, snapshots);
    }

    return below(snapshots, shown, change::of);
  }

  static TreeGraph of(ScanPlan plan) {
    List<SnapshotState> scanned = plan.state().snapshots();
    Set<String> read = new HashSet<>();
    plan.files().forEach(file -> read.add(TreeChange.key(file)));
    scanned.stream()
        .flatMap(snapshot -> snapshot.manifests().stream())
        .filter(manifest -> plan.manifests().contains(manifest.name()))
        .forEach(manifest -> read.add(TreeChange.key(manifest)));
    return below(
        scanned.stream().map(s -> snapshot(s, plan.state(), "scanned", TreeMark.READ)).toList(),
        scanned,
        key -> read.contains(key) ? TreeMark.READ : TreeMark.PRUNED);
  }

  private static TreeGraph below(
      List<TreeNode> snapshots, List<SnapshotState> shown, Function<String, TreeMark> marks) {
    Map<String, TreeNode> manifests = new LinkedHashMap<>();
    Map<String, TreeNode> files = new LinkedHashMap<>();
    for (SnapshotState snapshot : shown) {
      for (Manifest manifest : snapshot.manifests()) {
        link(TreeChange.key(snapshot), manifest(manifest, marks), manifests);
        manifest.files().forEach(file -> link(TreeChange.key(manifest), file(file, marks), files));
      }
    }
    Map<String, String> folds = new HashMap<>();
    List<TreeNode> someManifests = fold(manifests.values(), folds);
    return new TreeGraph(snapshots, someManifests, fold(files.values(), folds));
  }

  List<List<TreeNode>> columns() {
    return List.of(snapshots, manifests, files);
  }

  Stream<TreeNode> nodes() {
    return columns().stream().flatMap(List::stream);
  }

  private static List<SnapshotState> newestFirst(@Nullable TableState state) {
    List<SnapshotState> snapshots = new ArrayList<>(state == null ? List.of() : state.snapshots());
    Collections.reverse(snapshots);
    return snapshots;
  }

  /** The current snapshot and the one that it replaced, then those with a name, then the newest. */
  private static List<SnapshotState> chosen(@Nullable TableState previous, TableState state) {
    String replaced = previous == null ? null : previous.currentSnapshot();
    List<SnapshotState> all = newestFirst(state);
    Comparator<SnapshotState> currentFirst =
        Comparator.comparing(snapshot -> !snapshot.id().equals(state.currentSnapshot()));
    return all.stream()
        .sorted(
            currentFirst
                .thenComparing(snapshot -> !snapshot.id().equals(replaced))
                .thenComparing(snapshot -> refs(snapshot, state).isEmpty()))
        // A fold of one would save nothing.
        .limit(all.size() == MAX_SNAPSHOTS + 1 ? all.size() : MAX_SNAPSHOTS)
        .sorted(currentFirst.thenComparing(all::indexOf))
        .toList();
  }

  private static void foldSnapshots(long count, String noun, TreeMark mark, List<TreeNode> column) {
    if (count > 0) {
      column.add(TreeNode.fold(mark.word(), mark, Console.count(count, noun), List.of()));
    }
  }

  private static List<String> refs(SnapshotState snapshot, TableState state) {
    return state.refs().stream()
        .filter(ref -> ref.snapshot().equals(snapshot.id()))
        .map(ref -> (ref.branch() ? "branch " : "tag ") + ref.name())
        .filter(ref -> !ref.equals("branch main"))
        .toList();
  }

  private static TreeNode snapshot(SnapshotState snapshot, TableState state, TreeMark mark) {
    String status =
        snapshot.id().equals(state.currentSnapshot())
            ? "current"
            : mark == TreeMark.DROPPED ? "expired" : "";
    return snapshot(snapshot, state, status, mark);
  }

  private static TreeNode snapshot(
      SnapshotState snapshot, TableState state, String status, TreeMark mark) {
    List<SvgText> lines = new ArrayList<>();
    lines.add(
        SvgText.strong(
            snapshot.id() + " " + snapshot.operation() + (status.isEmpty() ? "" : ", " + status)));
    refs(snapshot, state).forEach(ref -> lines.add(SvgText.plain(ref)));
    lines.add(SvgText.faint("manifest list"));
    lines.add(SvgText.name(snapshot.manifestList()));
    return TreeNode.of("snapshot", snapshot.id(), mark, lines);
  }

  private static TreeNode manifest(Manifest manifest, Function<String, TreeMark> marks) {
    String key = TreeChange.key(manifest);
    String noun = manifest.deletes() ? "delete manifest" : "manifest";
    List<SvgText> lines =
        new ArrayList<>(List.of(SvgText.name(manifest.name()), SvgText.faint(noun)));
    if (manifest.files().isEmpty()) {
      lines.add(SvgText.faint("no live files"));
    }
    return new TreeNode(key, noun, manifest.name(), marks.apply(key), lines, List.of(), "");
  }

  private static TreeNode file(FileEntry file, Function<String, TreeMark> marks) {
    String key = TreeChange.key(file);
    String noun =
        switch (file.content()) {
          case "deletion vector" -> file.content();
          default -> file.content().replace("deletes", "delete") + " file";
        };
    List<SvgText> lines = new ArrayList<>(List.of(SvgText.name(file.name())));
    lines.add(SvgText.faint(noun + ", " + Console.count(file.rows(), "row")));
    if (!file.partition().isEmpty()) {
      lines.addAll(SvgText.plain(file.partition().replace("/", " / ")).wrap(WRAP));
    }
    if (!file.appliesTo().isEmpty()) {
      lines.addAll(
          SvgText.plain("applies to " + SvgText.name(file.appliesTo()).words()).wrap(WRAP));
    }
    return new TreeNode(
        key, noun, file.name(), marks.apply(key), lines, List.of(), file.appliesTo());
  }

  private static void link(String parent, TreeNode child, Map<String, TreeNode> column) {
    TreeNode known = column.getOrDefault(child.key(), child);
    column.put(
        child.key(),
        known.under(Stream.concat(known.parents().stream(), Stream.of(parent)).toList()));
  }

  /**
   * Shortens long runs. Only boxes of one kind, mark and set of parents fold together, so that each
   * line and mark stays true. {@code folds} gains the key of the fold that each has gone into.
   */
  private static List<TreeNode> fold(Collection<TreeNode> column, Map<String, String> folds) {
    Map<List<Object>, List<TreeNode>> runs = new LinkedHashMap<>();
    for (TreeNode node : column) {
      List<String> parents =
          node.parents().stream().map(key -> folds.getOrDefault(key, key)).distinct().toList();
      runs.computeIfAbsent(List.of(node.noun(), node.mark(), parents), unused -> new ArrayList<>())
          .add(node.under(parents));
    }
    List<TreeNode> shown = new ArrayList<>();
    for (List<TreeNode> run : runs.values()) {
      int kept = run.size() > MAX_RUN ? 2 : run.size();
      shown.addAll(run.subList(0, kept));
      if (kept < run.size()) {
        TreeNode first = run.get(kept);
        String words = Console.count(run.size() - kept, "more " + first.noun());
        TreeNode fold = TreeNode.fold(first.key(), first.mark(), words, first.parents());
        run.subList(kept, run.size()).forEach(node -> folds.put(node.key(), fold.key()));
        shown.add(fold);
      }
    }
    return shown;
  }
}
