package workbook.render.picture;

import java.util.ArrayList;
import java.util.List;

/** A line of text in a drawing. A build has no fonts, so its width is a generous guess. */
record SvgText(FontStyle style, String words) {
  static final int HEIGHT = 16;

  /** How the text is set; pictures.css has a class for each. */
  enum FontStyle {
    PLAIN,
    STRONG,
    FAINT,
    NAME
  }

  private static final int LONGEST_NAME = 44;

  static SvgText plain(String words) {
    return new SvgText(FontStyle.PLAIN, words);
  }

  static SvgText strong(String words) {
    return new SvgText(FontStyle.STRONG, words);
  }

  static SvgText faint(String words) {
    return new SvgText(FontStyle.FAINT, words);
  }

  /** The name of a file or table. A long one loses its middle. */
  static SvgText name(String name) {
    int[] letters = name.codePoints().toArray();
    int half = LONGEST_NAME / 2;
    return new SvgText(
        FontStyle.NAME,
        letters.length <= LONGEST_NAME
            ? name
            : new String(letters, 0, half - 1)
                + "…"
                + new String(letters, letters.length - half, half));
  }

  static int widest(List<SvgText> lines) {
    return lines.stream().mapToInt(SvgText::width).max().orElse(0);
  }

  int width() {
    double width = words.codePoints().mapToDouble(this::letterWidth).sum();
    return (int) Math.ceil(style == FontStyle.STRONG ? width * 1.08 : width);
  }

  private double letterWidth(int letter) {
    if (letter > 0x24F) {
      return 12;
    } else if (style == FontStyle.NAME) {
      return 7;
    } else if (" ijlftr.,:;'()/-".indexOf(letter) >= 0) {
      return 3.9;
    } else if ("mwMW@%".indexOf(letter) >= 0) {
      return 11;
    }
    return Character.isUpperCase(letter) ? 8.8 : 6.9;
  }

  /** Breaks at spaces. A longer word gets a line of its own. */
  List<SvgText> wrap(int width) {
    List<SvgText> lines = new ArrayList<>();
    String line = "";
    for (String word : words.strip().split("\\s+")) {
      String longer = line.isEmpty() ? word : line + " " + word;
      if (!line.isEmpty() && new SvgText(style, longer).width() > width) {
        lines.add(new SvgText(style, line));
        line = word;
      } else {
        line = longer;
      }
    }
    lines.add(new SvgText(style, line));
    return lines;
  }
}
