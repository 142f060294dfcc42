package workbook.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Entities;
import workbook.base.TextFiles;

/** Puts each page's content into the site's frame. Every address in it is relative. */
final class Theme {
  static final String DEFAULT_TITLE = "Iceberg Workbook";

  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private final String frame = TextFiles.resource(Theme.class, "page.html");
  private final String neighbour = TextFiles.resource(Theme.class, "neighbour.html");
  private final List<ConvertedPage> pages;
  private final String siteTitle;

  /** The pages are in reading order, the index first. */
  Theme(List<ConvertedPage> pages) {
    this.pages = pages;
    String title = pages.get(0).html().title();
    this.siteTitle = title.isEmpty() ? DEFAULT_TITLE : title;
  }

  /** The finished pages and what they load, by path. */
  SortedMap<String, byte[]> files() {
    SortedMap<String, byte[]> files = new TreeMap<>();
    files.put("theme/site.css", TextFiles.resource(Theme.class, "site.css").getBytes(UTF_8));
    for (int i = 0; i < pages.size(); i++) {
      files.put(pages.get(i).file(), page(i).getBytes(UTF_8));
    }
    return files;
  }

  private String page(int index) {
    ConvertedPage page = pages.get(index);
    String root = "../".repeat(page.file().split("/").length - 1);
    return fill(
        frame,
        Map.of(
            "title", Entities.escape(index == 0 ? siteTitle : title(page) + " · " + siteTitle),
            "site", Entities.escape(siteTitle),
            "root", root,
            "content", page.html().body(),
            "neighbours",
                neighbour(index - 1, "prev", "Previous", root)
                    + neighbour(index + 1, "next", "Next", root)));
  }

  private String neighbour(int index, String relation, String label, String root) {
    if (index < 0 || index >= pages.size()) {
      return "";
    }
    ConvertedPage page = pages.get(index);
    String href =
        root + URLEncoder.encode(page.file(), UTF_8).replace("+", "%20").replace("%2F", "/");
    return fill(
        neighbour,
        Map.of(
            "relation",
            relation,
            "label",
            label,
            "href",
            href,
            "title",
            Entities.escape(title(page))));
  }

  private static String title(ConvertedPage page) {
    return page.html().title().isEmpty() ? page.source().path() : page.html().title();
  }

  /** One pass, so a value that looks like a slot stays as it is. */
  private static String fill(String template, Map<String, String> values) {
    return SLOT.matcher(template)
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(values.get(slot.group(1)))));
  }
}
