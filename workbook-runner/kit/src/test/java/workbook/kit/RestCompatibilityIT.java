package workbook.kit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static workbook.kit.TableShortcuts.pointerOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.CatalogTests;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.rest.RESTCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Iceberg's compatibility suite for catalogs, through its own client and over HTTP. */
@Tag("slow")
class RestCompatibilityIT extends CatalogTests<RESTCatalog> {
  private static final String NO_EMPTY_NAMESPACE =
      "The protocol names a namespace in the path, so no route reaches the empty one";

  private final List<RESTCatalog> clients = new ArrayList<>();
  @TempDir Path folder;
  private RestServer server;
  private RESTCatalog catalog;

  @BeforeEach
  void start() {
    System.setProperty("workbook.scratch", folder.toString());
    server = RestServer.start();
    catalog = initCatalog("suite", Map.of());
  }

  @AfterEach
  void stop() throws IOException {
    for (RESTCatalog client : clients) {
      client.close();
    }
    server.close();
    System.clearProperty("workbook.scratch");
  }

  @Override
  protected RESTCatalog catalog() {
    return catalog;
  }

  @Override
  protected RESTCatalog initCatalog(String name, Map<String, String> additionalProperties) {
    Map<String, String> properties = server.properties("Suite");
    // The suite expects these of every catalog that it is given.
    properties.put("table-default.default-key1", "catalog-default-key1");
    properties.put("table-default.default-key2", "catalog-default-key2");
    properties.put("table-default.override-key3", "catalog-default-key3");
    properties.put("table-override.override-key3", "catalog-override-key3");
    properties.put("table-override.override-key4", "catalog-override-key4");
    properties.putAll(additionalProperties);
    RESTCatalog client = new RESTCatalog();
    client.initialize(name, properties);
    clients.add(client);
    return client;
  }

  @Override
  protected String baseTableLocation(TableIdentifier id) {
    return NioFileIO.location(folder.resolve("chosen")) + "/" + id.namespace() + "/" + id.name();
  }

  @Override
  protected boolean requiresNamespaceCreate() {
    return true;
  }

  @Override
  protected boolean supportsNestedNamespaces() {
    return true;
  }

  @Override
  protected boolean supportsServerSideRetry() {
    return true;
  }

  @Override
  protected boolean supportsVariant() {
    return true;
  }

  @Override
  protected boolean supportsEmptyNamespace() {
    return true;
  }

  /** The suite's own case demands other words for a missing file than the kit's storage uses. */
  @Test
  @Override
  public void testLoadTableWithMissingMetadataFile(@TempDir Path unused) throws IOException {
    String pointer = pointerOf(catalog.loadTable(Shop.createOrders(catalog)));
    Files.delete(NioFileIO.path(pointer));

    assertThatThrownBy(() -> catalog.loadTable(Shop.ORDERS))
        .isInstanceOf(NotFoundException.class)
        .hasMessageContaining("File does not exist: " + pointer);
  }

  @Test
  @Override
  @Disabled("The server picks locations, and a client's unique-table-location never reaches it")
  public void createTableInUniqueLocation() {
    super.createTableInUniqueLocation();
  }

  @Test
  @Override
  @Disabled("JdbcCatalog stores a namespace's levels joined by dots, so it reads a.b as two")
  public void testNamespaceWithDot() {
    super.testNamespaceWithDot();
  }

  @Test
  @Override
  @Disabled(NO_EMPTY_NAMESPACE)
  public void createAndDropEmptyNamespace() {
    super.createAndDropEmptyNamespace();
  }

  @Test
  @Override
  @Disabled(NO_EMPTY_NAMESPACE)
  public void namespacePropertiesOnEmptyNamespace() {
    super.namespacePropertiesOnEmptyNamespace();
  }

  @Test
  @Override
  @Disabled(NO_EMPTY_NAMESPACE)
  public void listTablesInEmptyNamespace() {
    super.listTablesInEmptyNamespace();
  }
}
