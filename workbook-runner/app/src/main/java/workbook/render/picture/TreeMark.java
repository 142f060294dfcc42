package workbook.render.picture;

import java.util.Locale;

/** What a step or a scan did with a part of the metadata tree. */
enum TreeMark {
  ADDED("+"),
  REUSED("="),
  DROPPED("−"),
  READ("✓"),
  PRUNED("×"),
  /** It was and is only in other snapshots than the current one. */
  UNTOUCHED("");

  private final String sign;

  TreeMark(String sign) {
    this.sign = sign;
  }

  String sign() {
    return sign;
  }

  /** For the legend, and as the class in pictures.css. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
