package workbook.render.picture;

/** An element of HTML or SVG. It is written on one line, so no text in it can act as AsciiDoc. */
final class MarkupElement {
  private final String name;
  private final StringBuilder attributes = new StringBuilder();
  private final StringBuilder content = new StringBuilder();

  MarkupElement(String name) {
    this.name = name;
  }

  MarkupElement(String name, String classes) {
    this(name);
    set("class", classes);
  }

  MarkupElement set(String attribute, Object value) {
    attributes.append(' ').append(attribute).append("=\"").append(escape("" + value)).append('"');
    return this;
  }

  MarkupElement text(String text) {
    content.append(escape(text));
    return this;
  }

  /** Adds the child as it is now. */
  MarkupElement add(MarkupElement child) {
    content.append(child);
    return this;
  }

  @Override
  public String toString() {
    return "<" + name + attributes + ">" + content + "</" + name + ">";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("\n", "&#10;")
        // XML has no way to write most of these.
        .replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
  }
}
