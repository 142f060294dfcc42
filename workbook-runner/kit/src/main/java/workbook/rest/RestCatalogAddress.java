package workbook.rest;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import workbook.record.Json;

/** How to reach a REST catalog, and the namespace that a lesson may work in. */
public record RestCatalogAddress(Map<String, String> properties, String namespace) {
  private static final String SYSTEM_PROPERTY = "workbook.catalog";

  /** The user's catalog, if this JVM runs a lesson against one. */
  public static Optional<RestCatalogAddress> ofThisJvm() {
    return Optional.ofNullable(System.getProperty(SYSTEM_PROPERTY))
        .map(RestCatalogAddress::fromJson);
  }

  /** For a worker. They reach it through its pipe, as a command line is there for all to see. */
  public Map<String, String> systemProperties() {
    return Map.of(SYSTEM_PROPERTY, Json.write(this));
  }

  public static RestCatalogAddress fromJson(String json) {
    try {
      return Json.read(json, RestCatalogAddress.class);
    } catch (IOException e) {
      // Without the cause, which would quote the secrets.
      throw new IllegalArgumentException("The catalog's settings are not the JSON that was sent");
    }
  }

  /** Leaves out the properties, which hold secrets. */
  @Override
  public String toString() {
    return namespace;
  }
}
