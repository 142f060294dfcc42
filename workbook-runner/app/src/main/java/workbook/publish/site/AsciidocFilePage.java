package workbook.publish.site;

import workbook.base.TextFiles;
import workbook.course.Source;

/** A page that the course has as AsciiDoc already. */
final class AsciidocFilePage {
  private AsciidocFilePage() {}

  static Page of(PageSource origin) {
    Source source = new Source(origin.name(), TextFiles.read(origin.file()));
    return new PageWriter(origin, source).copy(1, source.text()).page();
  }
}
