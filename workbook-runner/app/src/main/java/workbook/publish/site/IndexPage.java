package workbook.publish.site;

import java.nio.file.Files;
import java.util.List;
import workbook.base.TextFiles;
import workbook.course.Script;
import workbook.course.Source;
import workbook.run.verify.LessonVerdict;

/** The first page: the course's own introduction, its lessons by part, and the manual. */
final class IndexPage {
  private IndexPage() {}

  static Page of(PageSource origin, List<LessonVerdict.Verified> lessons, List<Page> manual) {
    PageWriter out = introduction(origin, lessons);
    String part = null;
    for (LessonVerdict.Verified lesson : lessons) {
      Script script = lesson.script();
      Source source = script.source();
      if (!script.part().equals(part)) {
        part = script.part();
        out.at(source, PageWriter.headerLine(source, ":part:"));
        out.add("", "== " + (part.isEmpty() ? "Lessons" : part));
      }
      String title = lesson.lesson().number() + ". " + script.title();
      String link = xref(PageSource.of(lesson.lesson()).path(), title);
      out.at(source, PageWriter.headerLine(source, "= ")).add("", "[.entry]");
      if (script.summary().isEmpty()) {
        out.add(link);
      } else {
        out.add(link + " +").at(PageWriter.headerLine(source, ":summary:")).add(script.summary());
      }
    }
    if (!manual.isEmpty()) {
      out.add("", "== Manual", "");
      manual.forEach(page -> list(page, out));
    }
    return out.page();
  }

  /** It may link to {@code {first-lesson}}, which holds whatever the lessons are. */
  private static PageWriter introduction(PageSource origin, List<LessonVerdict.Verified> lessons) {
    String text =
        Files.exists(origin.file())
            ? TextFiles.read(origin.file())
            : "= " + PageTemplate.DEFAULT_TITLE;
    String first =
        lessons.isEmpty() ? origin.path() : PageSource.of(lessons.get(0).lesson()).path();
    return new PageWriter(origin, new Source(origin.name(), text))
        .add(":first-lesson: " + first + ".adoc")
        .copy(1, text);
  }

  private static void list(Page page, PageWriter out) {
    Source source = page.places().get(0).source();
    int line = PageWriter.headerLine(source, "= ");
    String title =
        source
            .line(line)
            .filter(text -> text.startsWith("= "))
            .map(text -> text.substring(2).strip())
            .orElse(page.path().replaceFirst(".*/", ""));
    out.at(source, line).add("* " + xref(page.path(), title));
  }

  private static String xref(String path, String title) {
    return xref(path, "", title);
  }

  static String xref(String path, String anchor, String title) {
    String text = title.replace("]", "\\]");
    // Unquoted, a text with an equals sign is read as a list of attributes.
    String quoted = text.contains("=") ? '"' + text.replace("\"", "\\\"") + '"' : text;
    return "xref:" + path + ".adoc" + (anchor.isEmpty() ? "" : "#" + anchor) + "[" + quoted + "]";
  }
}
