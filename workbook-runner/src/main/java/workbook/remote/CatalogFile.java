package workbook.remote;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/** A user's Iceberg properties for a REST catalog, checked. No message quotes a value. */
public final class CatalogFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final String FROM_ENVIRONMENT = "env:";

  /** Iceberg's own defaults keep the user waiting for minutes on a server that does not answer. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.connection-timeout-ms", "5000",
          "rest.client.socket-timeout-ms", "20000",
          "rest.client.max-retries", "2");

  private final Path file;
  private final Map<String, String> properties = new TreeMap<>(DEFAULTS);

  private CatalogFile(Path file) {
    this.file = file;
  }

  /** As in Iceberg, a value {@code env:NAME} stands for that environment variable. */
  public static CatalogFile read(Path file, Map<String, String> environment) {
    CatalogFile read = new CatalogFile(file);
    Properties given = read.parse();
    for (String key : given.stringPropertyNames()) {
      read.properties.put(key, read.resolve(key, given.getProperty(key).strip(), environment));
    }
    read.requireRest();
    read.requireUri();
    return read;
  }

  private Properties parse() {
    if (!Files.exists(file) || Files.isDirectory(file) || file.toFile().length() > MAX_BYTES) {
      throw error("there is no properties file of that name. Check the path.");
    }
    Properties given = new Properties();
    try {
      given.load(new StringReader(TextFiles.read(file, MAX_BYTES)));
    } catch (IOException | IllegalArgumentException e) {
      throw error("a \\u is not followed by four hex digits. Write a backslash as \\\\.");
    }
    return given;
  }

  private String resolve(String key, String value, Map<String, String> environment) {
    if (!value.startsWith(FROM_ENVIRONMENT)) {
      return value;
    }
    String found = environment.get(value.substring(FROM_ENVIRONMENT.length()));
    if (found == null) {
      throw error("the environment variable that '" + key + "' names is not set. Export it.");
    }
    return found.strip();
  }

  private void requireRest() {
    String rest = RESTCatalog.class.getName();
    if (!properties.getOrDefault(CatalogUtil.ICEBERG_CATALOG_TYPE, "rest").equalsIgnoreCase("rest")
        || !properties.getOrDefault(CatalogProperties.CATALOG_IMPL, rest).equals(rest)) {
      throw error("'type' or 'catalog-impl' names another kind of catalog. Give a REST catalog.");
    }
  }

  private void requireUri() {
    if (uri().isEmpty()) {
      boolean prefixed = properties.keySet().stream().anyMatch(key -> key.endsWith(".uri"));
      throw error(
          "there is no 'uri'. "
              + (prefixed
                  ? "Take your engine's prefix, such as spark.sql.catalog.NAME., off each key."
                  : "Add a line such as uri=https://HOST/api/catalog"));
    }
    String mend = "'uri' is no web address. Write it without quotes, as https://HOST/PATH";
    try {
      URI uri = new URI(uri());
      if (!uri().matches("(?i)https?://.+") || uri.getRawAuthority() == null) {
        throw error(mend);
      } else if (uri.getRawAuthority().contains("@") || uri.getRawQuery() != null) {
        throw error(
            "'uri' has a user or a query in it. Take that out, and use 'token', 'credential' or rest.auth.type=basic.");
      }
    } catch (URISyntaxException e) {
      throw error(mend);
    }
  }

  private WorkbookException error(String cause) {
    return WorkbookException.badInput(file + ": " + cause);
  }

  Path file() {
    return file;
  }

  String uri() {
    return properties.getOrDefault(CatalogProperties.URI, "");
  }

  Map<String, String> properties() {
    return Map.copyOf(properties);
  }
}
