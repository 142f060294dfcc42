package workbook.render.picture;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workbook.base.Console;
import workbook.record.ScanPlan;
import workbook.record.TableState;
import workbook.record.TextDiagrams;

/** The metadata tree at one step: down from the catalog to the snapshots, then across to files. */
final class TreePicture {
  private static final int LEFT = SvgCanvas.MARGIN + 4;
  private static final int SNAPSHOT_EDGE_X = LEFT + 12;
  private static final int GAP = 42;
  private static final List<TreeMark> CHANGES =
      List.of(TreeMark.ADDED, TreeMark.REUSED, TreeMark.DROPPED);

  private record Box(TreeNode node, int x, int y, int width) {
    int right() {
      return x + width;
    }

    int middle() {
      return y + node.height() / 2;
    }

    int bottom() {
      return y + node.height();
    }
  }

  private final @Nullable TableState previous;
  private final TableState state;
  private final TreeGraph graph;
  private final SvgCanvas canvas = new SvgCanvas();
  private final Map<String, Box> boxes = new LinkedHashMap<>();

  private TreePicture(@Nullable TableState previous, TableState state, TreeGraph graph) {
    this.previous = previous;
    this.state = state;
    this.graph = graph;
  }

  static MarkupElement svg(
      String id, String title, @Nullable TableState previous, TableState state) {
    TreePicture picture = new TreePicture(previous, state, TreeGraph.of(previous, state));
    picture.draw("This step:", CHANGES);
    return picture.canvas.svg(id, title, TextDiagrams.tree(state) + picture.changes());
  }

  static MarkupElement svg(String id, String title, ScanPlan plan) {
    TreePicture picture = new TreePicture(null, plan.state(), TreeGraph.of(plan));
    picture.draw("This scan:", List.of(TreeMark.READ, TreeMark.PRUNED));
    return picture.canvas.svg(id, title, TextDiagrams.plan(plan));
  }

  /** The marks in words. */
  private String changes() {
    StringBuilder text = new StringBuilder();
    for (TreeMark mark : CHANGES) {
      String names =
          graph
              .nodes()
              .filter(node -> node.mark() == mark)
              .map(TreeNode::name)
              .collect(joining(", "));
      text.append(names.isEmpty() ? "" : mark.word() + ": " + names + "\n");
    }
    return text.toString();
  }

  private void draw(String heading, List<TreeMark> marks) {
    legend(heading, marks);
    Box metadata = pointer(marks.get(0));
    if (graph.snapshots().isEmpty()) {
      canvas.text(
          "", SNAPSHOT_EDGE_X, metadata.bottom() + 8, List.of(SvgText.faint("no snapshot yet")));
    } else {
      place(metadata.bottom() + 18);
      graph.snapshots().forEach(node -> snapshotEdge(metadata, boxOf(node.key())));
      graph.nodes().forEach(node -> node.parents().forEach(parent -> edge(parent, node)));
      graph.files().forEach(this::appliesTo);
    }
    boxes.values().forEach(this::box);
    if (graph.nodes().anyMatch(node -> node.mark() == TreeMark.DROPPED)) {
      String note = "Dropped is not deleted: a file is needed while any snapshot leads to it.";
      canvas.text("", LEFT, canvas.bottom() + 10, SvgText.faint(note).wrap(480));
    }
  }

  private void legend(String heading, List<TreeMark> marks) {
    SvgText start = SvgText.faint(heading);
    canvas.text("", LEFT, SvgCanvas.MARGIN, List.of(start));
    int x = LEFT + start.width() + 16;
    for (TreeMark mark : marks) {
      SvgText word = SvgText.plain(mark.word());
      badge(mark, x, SvgCanvas.MARGIN + 8);
      canvas.text("", x + 12, SvgCanvas.MARGIN, List.of(word));
      x += word.width() + 32;
    }
  }

  /** The catalog and the metadata files. Returns the one that the catalog points to. */
  private Box pointer(TreeMark mark) {
    List<SvgText> entry = List.of(SvgText.strong("catalog"), SvgText.name(state.table()));
    Box catalog = put(TreeNode.of("catalog", state.table(), TreeMark.UNTOUCHED, entry), LEFT, 36);
    Box metadata = put(metadata(state, mark, "metadata file"), LEFT, catalog.bottom() + 26);
    int x = LEFT + 36;
    canvas.line("current", "M# #V#", x, catalog.bottom(), metadata.y() - 1);
    canvas.line("current head", "M# #l4 6l4 -6", x - 4, metadata.y() - 7);
    canvas.text("", x + 10, catalog.bottom() + 4, List.of(SvgText.faint("points to")));
    if (previous != null) {
      TreeNode old = metadata(previous, TreeMark.DROPPED, "before this step");
      put(old, metadata.right() + GAP, metadata.y());
    }
    return metadata;
  }

  private static TreeNode metadata(TableState table, TreeMark mark, String noun) {
    String schema =
        "schema " + table.schemaId() + ", " + Console.count(table.columns().size(), "column");
    List<SvgText> lines =
        List.of(SvgText.name(table.metadataFile()), SvgText.faint(noun + ": " + schema));
    return TreeNode.of(noun, table.metadataFile(), mark, lines);
  }

  private Box put(TreeNode node, int x, int y) {
    Box box = new Box(node, x, y, node.width());
    boxes.put(node.key(), box);
    return box;
  }

  private void place(int top) {
    Map<String, Integer> tops = TreeLayout.tops(graph);
    int x = SNAPSHOT_EDGE_X + 18;
    for (List<TreeNode> column : graph.columns()) {
      int width = column.stream().mapToInt(TreeNode::width).max().orElse(0);
      for (TreeNode node : column) {
        boxes.put(node.key(), new Box(node, x, top + requireNonNull(tops.get(node.key())), width));
      }
      x += width + GAP;
    }
  }

  private Box boxOf(String key) {
    return requireNonNull(boxes.get(key));
  }

  /** Whether a reader of the current snapshot comes by here. */
  private boolean current(TreeNode node) {
    if (node.mark() == TreeMark.PRUNED) {
      return false;
    }
    return node.parents().isEmpty()
        ? node.name().equals(state.currentSnapshot())
        : node.parents().stream().anyMatch(parent -> current(boxOf(parent).node()));
  }

  private void snapshotEdge(Box metadata, Box snapshot) {
    if (snapshot.node().mark() != TreeMark.DROPPED) {
      String style = current(snapshot.node()) ? "current" : "older";
      int y = snapshot.middle();
      canvas.line(
          style, "M# #V#q0 6 6 6H#", SNAPSHOT_EDGE_X, metadata.bottom(), y - 6, snapshot.x() - 1);
      canvas.arrowhead(style, snapshot.x() - 1, y, 1);
    }
  }

  private void edge(String parent, TreeNode child) {
    Box from = boxOf(parent);
    Box to = boxOf(child.key());
    int end = to.x() - 7;
    int half = (from.right() + end) / 2;
    int y1 = from.middle();
    int y2 = to.middle();
    String style = current(from.node()) && current(child) ? "current" : "older";
    canvas.line(style, "M# #C# # # # # #h6", from.right(), y1, half, y1, half, y2, end, y2);
    canvas.arrowhead(current(child) ? "current" : "older", to.x() - 1, y2, 1);
  }

  private void appliesTo(TreeNode deletes) {
    List<TreeNode> targets =
        graph.files().stream().filter(file -> file.name().equals(deletes.appliesTo())).toList();
    // A name alone does not tell apart the files of several partitions.
    if (targets.size() == 1) {
      Box from = boxOf(deletes.key());
      int x = from.right();
      int y1 = from.middle() + 6;
      int y2 = boxOf(targets.get(0).key()).middle();
      canvas.line("applies", "M# #C# # # # # #", x, y1, x + 34, y1, x + 34, y2, x + 2, y2);
      canvas.arrowhead("applies", x + 1, y2, -1);
      canvas.growTo(x + 28, y2);
    }
  }

  private void box(Box box) {
    TreeNode node = box.node();
    String classes = "box " + node.mark().word() + (node.noun().equals("catalog") ? " party" : "");
    int radius = node.noun().equals("fold") ? 13 : 5;
    canvas.box(classes, box.x(), box.y(), box.width(), node.height(), radius);
    canvas.text("", box.x() + TreeNode.PADDING + 4, box.y() + 5, node.lines());
    if (node.mark() != TreeMark.UNTOUCHED) {
      badge(node.mark(), box.x() + 1, box.y() + 2);
    }
  }

  private void badge(TreeMark mark, int x, int y) {
    canvas.dot("badge " + mark.word(), x, y, 7);
    canvas.centred("sign", x, y - 8, List.of(SvgText.strong(mark.sign())));
  }
}
