package workbook.publish.site;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workbook.base.FolderListing;
import workbook.base.Hash;
import workbook.base.TextFiles;
import workbook.course.Course;
import workbook.course.LessonFolder;

/**
 * What a page is made from, as far as that is known before the lessons have run.
 *
 * @param path the page's path in the site, without an extension
 * @param name its source file, as messages name it
 * @param stamp a hash of the files that nearly every change to the page comes from
 */
record PageSource(String path, String name, Path file, String stamp) {
  static PageSource of(LessonFolder lesson) {
    return new PageSource(
        "lessons/" + lesson.id(),
        lesson.path() + "/lesson.jsh",
        lesson.scriptFile(),
        stamp(lesson.scriptFile()) + stamp(lesson.outputFile()));
  }

  /** The index, whose file need not exist. */
  static PageSource ofIndex(Course course) {
    return written(course, "index");
  }

  static List<PageSource> ofManual(Course course) {
    return pagesIn(course, "manual/");
  }

  /** The pages beside the index, such as the glossary. The index of errors is generated. */
  static List<PageSource> ofReference(Course course) {
    return pagesIn(course, "").stream()
        .filter(page -> !page.path().matches("index|errors"))
        .toList();
  }

  /** As is Asciidoctor's custom, a file whose name starts with {@code _} is only for including. */
  private static List<PageSource> pagesIn(Course course, String folder) {
    return FolderListing.children(course.root().resolve("site/" + folder)).stream()
        .map(FolderListing::name)
        .filter(name -> name.endsWith(".adoc") && !name.startsWith("_"))
        .sorted(Comparator.comparing(name -> !name.equals("index.adoc")))
        .map(name -> written(course, folder + name.replaceFirst("\\.adoc$", "")))
        .sorted(Comparator.comparingInt(PageSource::order))
        .toList();
  }

  /** The number in the page's {@code :order:} line. Pages without one come last, by name. */
  private int order() {
    Matcher line = Pattern.compile("(?m)^:order: *(\\d{1,6})$").matcher(TextFiles.read(file));
    return line.find() ? Integer.parseInt(line.group(1)) : Integer.MAX_VALUE;
  }

  /** A page of the site folder, whose file need not exist. */
  static PageSource written(Course course, String path) {
    String name = "site/" + path + ".adoc";
    Path file = course.root().resolve(name);
    return new PageSource(path, name, file, stamp(file));
  }

  /** A hash of a file that may be missing. */
  static String stamp(Path file) {
    return Files.isRegularFile(file) && Files.isReadable(file) ? Hash.ofFile(file) : "none";
  }

  /** Where the page's includes are looked for. */
  Path folder() {
    return requireNonNull(file.getParent());
  }
}
