package workbook.catalog.connect;

/** What the user's catalog is visited for. */
public enum CatalogUse {
  LESSON,
  PROBE
}
