package workbook.publish.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import workbook.base.Console;
import workbook.base.Installation;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.Exercises;
import workbook.render.picture.PictureRenderer;
import workbook.run.verify.LessonVerdict;

/** Makes the files of a course's site, in memory. */
public final class SiteBuilder implements AutoCloseable {
  private final Installation installation;
  private final PageCache cache;
  private final boolean withSolutions;
  private final Console console;
  private final AsciidocConverter converter = new AsciidocConverter();

  public SiteBuilder(Installation installation, boolean withSolutions, Console console) {
    this.installation = installation;
    this.cache = new PageCache(installation);
    this.withSolutions = withSolutions;
    this.console = console;
  }

  /** Starts Asciidoctor in the background if a page looks changed, as that takes seconds. */
  public void startAhead(Course course, boolean useCache) {
    Stream<PageSource> origins =
        Stream.of(
                Stream.of(PageSource.ofIndex(course)),
                course.lessons().stream().map(PageSource::of),
                PageSource.ofReference(course).stream(),
                PageSource.ofManual(course).stream())
            .flatMap(Function.identity());
    if (!useCache || !origins.allMatch(cache::looksCurrent)) {
      converter.start();
    }
  }

  /** Each file by its path in the site. Fails with every fault that the pages have. */
  public SortedMap<String, byte[]> files(
      Exercises exercises, List<LessonVerdict.Verified> lessons, boolean useCache) {
    Course course = exercises.course();
    PictureRenderer pictures =
        new PictureRenderer(installation.cache(), installation.fingerprint(), useCache);
    List<ConvertedPage> pages = convert(pages(exercises, lessons, pictures), useCache);
    FinishedPagesCache frames = new FinishedPagesCache(installation, course.root(), pages, lessons);
    SortedMap<String, byte[]> files =
        (useCache ? frames.find() : Optional.<SortedMap<String, byte[]>>empty())
            .orElseGet(
                () -> frames.put(new PageTemplate(GlossaryLinker.linked(pages), lessons).files()));
    pages.forEach(
        page ->
            files.put(page.source().path() + ".adoc", page.source().asciidoc().getBytes(UTF_8)));
    for (LessonVerdict.Verified lesson : lessons) {
      files.put(
          PageSource.of(lesson.lesson()).path() + ".jsh",
          lesson.script().source().text().getBytes(UTF_8));
    }
    if (LinkChecker.linksInto(JavadocPages.FOLDER, pages, course.root().resolve("site"))) {
      files.putAll(new JavadocPages(installation, console).files(useCache));
    }
    LinkChecker links = new LinkChecker(pages, files.keySet(), course.root().resolve("site"));

    // A lesson's title and summary stand in the index too, and so do their faults.
    Set<String> faults = new LinkedHashSet<>();
    for (ConvertedPage page : pages) {
      Stream.concat(page.html().faults().stream(), links.faults(page).stream())
          .forEach(fault -> faults.add(page.source().report(fault, course.root())));
    }
    if (!faults.isEmpty()) {
      throw WorkbookException.failed(
          String.join("\n\n", faults)
              + "\n\nNothing was published: the pages have "
              + Console.count(faults.size(), "fault")
              + ".");
    }
    files.putAll(links.attachments());
    return files;
  }

  /** The pages in reading order. */
  private List<Page> pages(
      Exercises exercises, List<LessonVerdict.Verified> lessons, PictureRenderer pictures) {
    Course course = exercises.course();
    List<Page> manual = PageSource.ofManual(course).stream().map(AsciidocFilePage::of).toList();
    List<Page> pages = new ArrayList<>();
    pages.add(IndexPage.of(PageSource.ofIndex(course), lessons, manual));
    lessons.forEach(
        lesson ->
            pages.add(
                LessonPage.of(lesson, exercises.after(lesson.lesson()), withSolutions, pictures)));
    PageSource.ofReference(course).forEach(origin -> pages.add(ReferencePage.of(origin, lessons)));
    ErrorsPage.of(PageSource.written(course, "errors"), lessons).ifPresent(pages::add);
    pages.addAll(manual);
    return pages;
  }

  private List<ConvertedPage> convert(List<Page> pages, boolean useCache) {
    List<Optional<PageHtml>> cached =
        pages.stream()
            .map(page -> useCache ? cache.find(page) : Optional.<PageHtml>empty())
            .toList();
    long changed = cached.stream().filter(Optional::isEmpty).count();
    if (changed > 0) {
      console.progress("Converting " + Console.count(changed, "page") + " …");
    }
    List<ConvertedPage> converted = new ArrayList<>();
    for (int i = 0; i < pages.size(); i++) {
      Page page = pages.get(i);
      PageHtml html = cached.get(i).orElseGet(() -> cache.put(page, converter.convert(page)));
      converted.add(new ConvertedPage(page, html));
    }
    return converted;
  }

  @Override
  public void close() {
    converter.close();
  }
}
