package workbook.render.picture;

import java.util.List;

/**
 * A box of the metadata tree.
 *
 * @param noun what it is, such as {@code manifest}
 * @param parents the keys of the boxes that point to it
 * @param appliesTo the name of the data file that its deletes are for, or empty
 */
record TreeNode(
    String key,
    String noun,
    String name,
    TreeMark mark,
    List<SvgText> lines,
    List<String> parents,
    String appliesTo) {
  static final int PADDING = 9;

  static TreeNode of(String noun, String name, TreeMark mark, List<SvgText> lines) {
    return new TreeNode(noun + " " + name, noun, name, mark, lines, List.of(), "");
  }

  /** A box that stands for several. */
  static TreeNode fold(String key, TreeMark mark, String words, List<String> parents) {
    return new TreeNode(
        "fold " + key, "fold", words, mark, List.of(SvgText.plain(words)), parents, "");
  }

  TreeNode under(List<String> others) {
    return new TreeNode(key, noun, name, mark, lines, others, appliesTo);
  }

  int width() {
    return SvgText.widest(lines) + 2 * PADDING + 4;
  }

  int height() {
    return lines.size() * SvgText.HEIGHT + 10;
  }
}
