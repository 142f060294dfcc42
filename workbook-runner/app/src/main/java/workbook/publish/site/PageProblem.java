package workbook.publish.site;

/** Something in a page that stops the site from being published. */
record PageProblem(SourcePosition at, String cause) {}
