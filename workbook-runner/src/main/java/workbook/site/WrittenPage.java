package workbook.site;

import workbook.base.TextFiles;
import workbook.course.Source;

/** A page that the course has as AsciiDoc already. */
final class WrittenPage {
  private WrittenPage() {}

  static Page of(Origin origin) {
    Source source = new Source(origin.name(), TextFiles.read(origin.file()));
    return new PageWriter(origin, source).copy(1, source.text()).page();
  }
}
