package workbook.site;

import java.util.List;
import java.util.Map;

/**
 * A page's content as HTML, with all that later stages need to know about it.
 *
 * @param title plain text, or empty if the page has none
 * @param includes a hash of each file that the page included or looked for, by its path
 */
record Html(
    String title,
    String body,
    List<String> anchors,
    List<Link> links,
    Map<String, String> includes,
    List<Fault> faults) {

  Html withBody(String other) {
    return new Html(title, other, anchors, links, includes, faults);
  }

  /** An address in a page. A browser fetches a {@code loaded} one without being asked. */
  record Link(Position at, String address, boolean loaded) {}
}
