package workbook.catalog.connect;

/** What the user's catalog is used for. */
public enum CatalogUse {
  LESSON,
  PROBE
}
