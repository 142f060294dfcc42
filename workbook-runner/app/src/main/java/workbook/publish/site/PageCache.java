package workbook.publish.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import workbook.base.AtomicFiles;
import workbook.base.Hash;
import workbook.base.Installation;
import workbook.record.Json;

/** The last HTML of each page that converted without a fault. */
final class PageCache {
  /** The {@code key} decides whether the HTML holds. The {@code stamp} only predicts that. */
  record CachedPage(String key, String stamp, PageHtml html) {}

  private final Path folder;
  private final String fingerprint;

  PageCache(Installation installation) {
    this.folder = installation.cache().resolve("pages");
    this.fingerprint = installation.fingerprint();
  }

  /** A guess that needs no transcript. When it is wrong, only time is lost. */
  boolean looksCurrent(PageSource origin) {
    return read(origin).filter(entry -> entry.stamp().equals(origin.stamp())).isPresent();
  }

  Optional<PageHtml> find(Page page) {
    Optional<CachedPage> found = read(page.origin()).filter(entry -> entry.key().equals(key(page)));
    return found.map(
        entry ->
            entry.stamp().equals(page.origin().stamp()) ? entry.html() : put(page, entry.html()));
  }

  PageHtml put(Page page, PageHtml html) {
    if (html.faults().isEmpty()) {
      CachedPage entry = new CachedPage(key(page), page.origin().stamp(), html);
      AtomicFiles.write(file(page.origin()), Json.write(entry));
    }
    return html;
  }

  private Optional<CachedPage> read(PageSource origin) {
    try {
      JsonNode stored = Json.read(Files.readString(file(origin)), JsonNode.class);
      // Another version of the workbook may have stored another shape.
      if (!stored.path("key").asText().startsWith(fingerprint)) {
        return Optional.empty();
      }
      CachedPage entry = Json.convert(stored, CachedPage.class);
      boolean sameIncludes =
          entry.html().includes().entrySet().stream()
              .allMatch(include -> stamp(include.getKey()).equals(include.getValue()));
      return sameIncludes ? Optional.of(entry) : Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      // Missing or damaged: the page is converted again.
      return Optional.empty();
    }
  }

  private String key(Page page) {
    return fingerprint + Hash.of(page.asciidoc());
  }

  private Path file(PageSource origin) {
    return folder.resolve(Hash.of(origin.file().toString()) + ".json");
  }

  /** A hash of what an include names, which need not be a file or even a path. */
  static String stamp(String include) {
    try {
      return PageSource.stamp(Path.of(include));
    } catch (InvalidPathException e) {
      return "none";
    }
  }
}
