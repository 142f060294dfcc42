package workbook.publish.site;

import java.util.List;
import java.util.Optional;
import org.jsoup.nodes.Element;

/** The lists of links around one page: all pages by group, and its own sections. */
final class Navigation {
  private final List<NavigationEntry> chapters;
  private final NavigationEntry current;
  private final List<Element> headings;

  Navigation(List<NavigationEntry> chapters, NavigationEntry current) {
    this.chapters = chapters;
    this.current = current;
    this.headings = current.content().select("h2[id]");
  }

  String sidebar() {
    Element sidebar = new Element("nav");
    Element list = sidebar.appendElement("ul");
    String group = "";
    for (NavigationEntry chapter : chapters) {
      if (!chapter.group().equals(group)) {
        group = chapter.group();
        sidebar.appendElement("p").text(group);
        list = sidebar.appendElement("ul");
      }
      Element item = list.appendElement("li");
      Element link = item.appendElement("a").attr("href", current.root() + chapter.href());
      if (!chapter.number().isEmpty()) {
        link.appendElement("span").addClass("number").text(chapter.number());
        link.appendText(" ");
      }
      link.appendText(chapter.title());
      if (chapter.href().equals(current.href())) {
        link.attr("aria-current", "page");
        // Shown here when the screen has no room for the outline.
        outline().ifPresent(item::append);
      }
    }
    return sidebar.html();
  }

  /** Empty for a page without sections. */
  Optional<String> outline() {
    Element list = new Element("ul").addClass("sections");
    for (Element heading : headings) {
      list.appendElement("li")
          .appendElement("a")
          .attr("href", NavigationEntry.fragment(heading.id()))
          .text(heading.text());
    }
    return headings.isEmpty() ? Optional.empty() : Optional.of(list.outerHtml());
  }
}
