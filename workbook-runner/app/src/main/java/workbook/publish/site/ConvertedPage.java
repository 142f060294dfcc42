package workbook.publish.site;

/** A page, and what Asciidoctor made of it. */
record ConvertedPage(Page source, PageHtml html) {
  /** The path of its HTML file in the site. */
  String file() {
    return source.path() + ".html";
  }
}
