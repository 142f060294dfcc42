package workbook.site;

/** Something in a page that stops the site from being published. */
record Fault(Position at, String cause) {}
