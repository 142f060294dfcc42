package workbook.render.picture;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workbook.base.AtomicFiles;
import workbook.base.Hash;
import workbook.base.TextFiles;
import workbook.record.Json;
import workbook.run.transcript.PictureContent;

/** Draws pictures, and keeps the last drawing of each, since layout is slow to start. */
public final class PictureRenderer {
  /** The {@code key} decides whether the HTML holds. */
  record CachedPicture(String key, String html) {}

  private final Path folder;
  private final String fingerprint;
  private final boolean useCache;

  /** The {@code fingerprint} changes with the code that draws. */
  public PictureRenderer(Path cache, String fingerprint, boolean useCache) {
    this.folder = cache.resolve("pictures");
    this.fingerprint = fingerprint;
    this.useCache = useCache;
  }

  /** The style sheet and the scripts that a page with pictures loads, by name. */
  public static Map<String, String> assets() {
    return Stream.of("pictures.css", "pictures.js", "scheduler.js")
        .collect(
            Collectors.toMap(
                name -> name, name -> TextFiles.resource(PictureRenderer.class, name)));
  }

  /** One line of HTML for a lesson's picture, by its number there. The title may be blank. */
  public String html(String lesson, int number, String title, PictureContent content) {
    Path file = folder.resolve(lesson + "-" + number + ".json");
    String key = Hash.of(fingerprint, title, Json.write(content));
    return Json.readIfIntact(file, CachedPicture.class)
        .filter(entry -> useCache && key.equals(entry.key()))
        .map(CachedPicture::html)
        .orElseGet(
            () -> {
              // No step's name has an underscore, so no anchor of the page is the same.
              String html =
                  HtmlFigure.of(
                          "picture_" + number, title.isBlank() ? name(content) : title, content)
                      .toString();
              AtomicFiles.write(file, Json.write(new CachedPicture(key, html)));
              return html;
            });
  }

  private static String name(PictureContent content) {
    if (content instanceof PictureContent.Tree tree) {
      return "The metadata tree of " + tree.steps().get(0).state().table();
    } else if (content instanceof PictureContent.History history) {
      return "The snapshots of " + history.state().table();
    } else if (content instanceof PictureContent.Plan scan) {
      return "What a scan of " + scan.plan().state().table() + " reads";
    } else if (content instanceof PictureContent.Schedules) {
      return "Choose the order of events";
    }
    return content instanceof PictureContent.Race
        ? "Loads and commits, in order"
        : "How each race ended";
  }
}
