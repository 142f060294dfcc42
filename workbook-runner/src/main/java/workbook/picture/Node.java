package workbook.picture;

import java.util.List;

/**
 * A box of the metadata tree.
 *
 * @param noun what it is, such as {@code manifest}
 * @param parents the keys of the boxes that point to it
 * @param appliesTo the name of the data file that its deletes are for, or empty
 */
record Node(
    String key,
    String noun,
    String name,
    Mark mark,
    List<Text> lines,
    List<String> parents,
    String appliesTo) {
  static final int PADDING = 9;

  static Node of(String noun, String name, Mark mark, List<Text> lines) {
    return new Node(noun + " " + name, noun, name, mark, lines, List.of(), "");
  }

  /** A box that stands for several. */
  static Node fold(String key, Mark mark, String words, List<String> parents) {
    return new Node("fold " + key, "fold", words, mark, List.of(Text.plain(words)), parents, "");
  }

  Node under(List<String> others) {
    return new Node(key, noun, name, mark, lines, others, appliesTo);
  }

  int width() {
    return Text.widest(lines) + 2 * PADDING + 4;
  }

  int height() {
    return lines.size() * Text.HEIGHT + 10;
  }
}
