package workbook.publish.site;

import java.util.List;
import java.util.Map;

/**
 * A page's content as HTML, with all that later stages need to know about it.
 *
 * @param title plain text, or empty if the page has none
 * @param includes a hash of each file that the page included or looked for, by its path
 */
record PageHtml(
    String title,
    String body,
    List<String> anchors,
    List<Link> links,
    Map<String, String> includes,
    List<PageProblem> faults) {

  PageHtml withBody(String other) {
    return new PageHtml(title, other, anchors, links, includes, faults);
  }

  /** An address in a page. A browser fetches a {@code loaded} one without being asked. */
  record Link(SourcePosition at, String address, boolean loaded) {}
}
