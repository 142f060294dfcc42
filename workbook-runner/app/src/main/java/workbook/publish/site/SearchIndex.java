package workbook.publish.site;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import workbook.base.TextFiles;
import workbook.record.Json;

/** What the search box loads: lunr, and the text of every section, which the browser indexes. */
final class SearchIndex {
  /** What would only repeat on every page, or give an exercise away. */
  private static final String LEFT_OUT =
      "h1, summary, svg, button, script, style, .verified, .imports, .picture, .entry,"
          + " .output > .title, details.starter, details.hint, details.solution";

  /** The {@code heading} is empty for what stands before a page's first one. */
  record Section(String href, String page, String heading, String text) {}

  private SearchIndex() {}

  /** Lunr as its jar has it, under the text of its licence. */
  static String library() {
    String version =
        resource("maven/org.webjars.npm/lunr/pom.properties")
            .replaceFirst("(?sm).*^version=(\\S+).*", "$1");
    String folder = "resources/webjars/lunr/" + version + "/";
    return "/*\n" + resource(folder + "LICENSE") + "*/\n" + resource(folder + "lunr.min.js");
  }

  private static String resource(String name) {
    return TextFiles.resource(SearchIndex.class, "/META-INF/" + name);
  }

  static String script(List<NavigationEntry> chapters) {
    return chapters.stream()
        .flatMap(chapter -> sections(chapter).stream())
        .map(Json::write)
        .collect(joining(",\n", "const workbookSections = [\n", "\n];\n"));
  }

  private static List<Section> sections(NavigationEntry chapter) {
    record Draft(String fragment, String heading, StringBuilder text) {}

    Element content = chapter.content();
    content.select(LEFT_OUT).remove();
    Deque<Draft> drafts = new ArrayDeque<>(List.of(new Draft("", "", new StringBuilder())));
    content.traverse(
        (node, depth) -> {
          StringBuilder text = drafts.getLast().text();
          if (node instanceof TextNode words) {
            text.append(words.getWholeText());
          } else if (node instanceof Element element) {
            String id = anchorOf(element);
            if (!id.isEmpty()) {
              drafts.add(
                  new Draft(NavigationEntry.fragment(id), element.text(), new StringBuilder()));
              element.empty();
            } else if (element.isBlock() || element.nameIs("br")) {
              text.append(' ');
            }
          }
        });
    return drafts.stream()
        .map(
            draft ->
                new Section(
                    chapter.href() + draft.fragment(),
                    chapter.numberedTitle(),
                    draft.heading(),
                    draft.text().toString().replaceAll("\\s+", " ").strip()))
        .toList();
  }

  /** A heading starts a section, and so does a term that can be linked to. */
  private static String anchorOf(Element element) {
    return switch (element.normalName()) {
      case "h2", "h3", "dt" -> element.select("[id]").attr("id");
      default -> "";
    };
  }
}
