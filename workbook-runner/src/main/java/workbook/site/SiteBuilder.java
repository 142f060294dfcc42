package workbook.site;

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
import workbook.base.Install;
import workbook.base.WorkbookException;
import workbook.course.Course;
import workbook.course.Exercises;
import workbook.picture.Pictures;
import workbook.verify.Verdict;

/** Makes the files of a course's site, in memory. */
public final class SiteBuilder implements AutoCloseable {
  private final Install install;
  private final PageCache cache;
  private final boolean withSolutions;
  private final Console console;
  private final Converter converter = new Converter();

  public SiteBuilder(Install install, boolean withSolutions, Console console) {
    this.install = install;
    this.cache = new PageCache(install);
    this.withSolutions = withSolutions;
    this.console = console;
  }

  /** Starts Asciidoctor in the background if a page looks changed, as that takes seconds. */
  public void startAhead(Course course, boolean useCache) {
    Stream<Origin> origins =
        Stream.of(
                Stream.of(Origin.ofIndex(course)),
                course.lessons().stream().map(Origin::of),
                Origin.ofReference(course).stream(),
                Origin.ofManual(course).stream())
            .flatMap(Function.identity());
    if (!useCache || !origins.allMatch(cache::looksCurrent)) {
      converter.start();
    }
  }

  /** Each file by its path in the site. Fails with every fault that the pages have. */
  public SortedMap<String, byte[]> files(
      Exercises exercises, List<Verdict.Verified> lessons, boolean useCache) {
    Course course = exercises.course();
    Pictures pictures = new Pictures(install.cache(), install.fingerprint(), useCache);
    List<ConvertedPage> pages = convert(pages(exercises, lessons, pictures), useCache);
    FrameCache frames = new FrameCache(install, course.root(), pages, lessons);
    SortedMap<String, byte[]> files =
        (useCache ? frames.find() : Optional.<SortedMap<String, byte[]>>empty())
            .orElseGet(() -> frames.put(new Theme(Glossary.linked(pages), lessons).files()));
    pages.forEach(
        page ->
            files.put(page.source().path() + ".adoc", page.source().asciidoc().getBytes(UTF_8)));
    for (Verdict.Verified lesson : lessons) {
      files.put(
          Origin.of(lesson.lesson()).path() + ".jsh",
          lesson.script().source().text().getBytes(UTF_8));
    }
    Links links = new Links(pages, files.keySet(), course.root().resolve("site"));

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
  private List<Page> pages(Exercises exercises, List<Verdict.Verified> lessons, Pictures pictures) {
    Course course = exercises.course();
    List<Page> manual = Origin.ofManual(course).stream().map(WrittenPage::of).toList();
    List<Page> pages = new ArrayList<>();
    pages.add(IndexPage.of(Origin.ofIndex(course), lessons, manual));
    lessons.forEach(
        lesson ->
            pages.add(
                LessonPage.of(lesson, exercises.after(lesson.lesson()), withSolutions, pictures)));
    Origin.ofReference(course).forEach(origin -> pages.add(ReferencePage.of(origin, lessons)));
    ErrorsPage.of(Origin.written(course, "errors"), lessons).ifPresent(pages::add);
    pages.addAll(manual);
    return pages;
  }

  private List<ConvertedPage> convert(List<Page> pages, boolean useCache) {
    List<Optional<Html>> cached =
        pages.stream().map(page -> useCache ? cache.find(page) : Optional.<Html>empty()).toList();
    long changed = cached.stream().filter(Optional::isEmpty).count();
    if (changed > 0) {
      console.progress("Converting " + Console.count(changed, "page") + " …");
    }
    List<ConvertedPage> converted = new ArrayList<>();
    for (int i = 0; i < pages.size(); i++) {
      Page page = pages.get(i);
      Html html = cached.get(i).orElseGet(() -> cache.put(page, converter.convert(page)));
      converted.add(new ConvertedPage(page, html));
    }
    return converted;
  }

  @Override
  public void close() {
    converter.close();
  }
}
