package workbook.wire;

/** As an argument, a handle on a table that last read it at this metadata file. */
public record StaleTableReference(String table, String metadataFile) {}
