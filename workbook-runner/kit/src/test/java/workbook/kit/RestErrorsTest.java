package workbook.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static workbook.kit.TableShortcuts.pointerOf;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests that Iceberg's own client would never send, and the protocol's replies to them. */
class RestErrorsTest {
  private static final String STORES = "/v1/namespaces/shop/tables/stores";
  private static final String TRANSACTION = "/v1/transactions/commit";
  private static final String SET_PROPERTY =
      "{'action': 'set-properties', 'updates': {'touched': 'yes'}}";

  private final HttpClient http = HttpClient.newHttpClient();
  @TempDir Path folder;
  private RestServer server;
  private Catalog client;
  private String pointer;

  @BeforeEach
  void start() {
    System.setProperty("workbook.scratch", folder.toString());
    server = RestServer.start();
    client = server.connect("Alice");
    pointer = pointerOf(client.loadTable(Shop.createStores(client)));
  }

  @AfterEach
  void nothingHasChangedAndTheServerStillAnswers() {
    try {
      assertThat(pointerOf(client.loadTable(Shop.STORES))).isEqualTo(pointer);
    } finally {
      server.close();
      System.clearProperty("workbook.scratch");
    }
  }

  @Test
  void aMalformedBodyIsABadRequestOnEveryRoute() throws Exception {
    for (String path :
        List.of(
            "/v1/namespaces",
            "/v1/namespaces/shop/properties",
            "/v1/namespaces/shop/tables",
            "/v1/namespaces/shop/register",
            "/v1/tables/rename",
            STORES,
            TRANSACTION)) {
      for (String body : List.of("", "{'name': ", "not json", "null", "[]", "7")) {
        ErrorResponse error = assertRefused("POST", path, body, 400, "BadRequestException");
        assertThat(error.message()).startsWith("The body is no ");
      }
    }
  }

  @Test
  void aBodyThatGoesOnAfterItsJsonIsNotApplied() throws Exception {
    assertRefused("POST", STORES, change("stores", SET_PROPERTY) + "}", 400, "BadRequestException");
  }

  @Test
  void aMissingFieldOrAnUnknownUpdateOrRequirementIsABadRequest() throws Exception {
    assertRefused(
        "POST", "/v1/namespaces/shop/tables", "{'name': 't'}", 400, "BadRequestException");
    assertRefused("POST", "/v1/namespaces", "{'namespace': []}", 400, "BadRequestException");
    assertRefused("POST", TRANSACTION, transaction(), 400, "BadRequestException");
    assertRefused(
        "POST",
        STORES,
        change("stores", SET_PROPERTY + ", {'action': 'make-coffee'}"),
        400,
        "BadRequestException");
    assertRefused(
        "POST",
        STORES,
        "{'requirements': [{'type': 'assert-sunshine'}], 'updates': [" + SET_PROPERTY + "]}",
        400,
        "BadRequestException");
  }

  @Test
  void aTransactionWithOneBadTableChangesNone() throws Exception {
    String good = change("stores", SET_PROPERTY);
    assertRefused("POST", TRANSACTION, transaction(good, good), 400, "BadRequestException");
    assertRefused(
        "POST",
        TRANSACTION,
        transaction(good, change("absent", SET_PROPERTY)),
        404,
        "NoSuchTableException");
  }

  @Test
  void anUnknownRouteIsUnsupported() throws Exception {
    for (String route :
        List.of("GET /", "GET /v2/config", "GET /v1/namespaces/shop/views", "PUT " + STORES)) {
      String[] parts = route.split(" ");
      ErrorResponse error =
          assertRefused(parts[0], parts[1], "", 406, "UnsupportedOperationException");
      assertThat(error.message()).endsWith(route);
    }
  }

  @Test
  void aPlusInAPathIsNoSpace() throws Exception {
    assertThat(assertRefused("GET", STORES + "+b", "", 404, "NoSuchTableException").message())
        .endsWith("shop.stores+b");
    assertThat(
            assertRefused("GET", "/v1/namespaces/a+b", "", 404, "NoSuchNamespaceException")
                .message())
        .endsWith("a+b");
  }

  @Test
  void aTableCannotBeRegisteredInAMissingNamespace() throws Exception {
    String body = "{'name': 'copy', 'metadata-location': '" + pointer + "'}";
    assertRefused("POST", "/v1/namespaces/absent/register", body, 404, "NoSuchNamespaceException");
  }

  private static String change(String table, String updates) {
    return "{'identifier': {'namespace': ['shop'], 'name': '%s'}, 'requirements': [], 'updates': [%s]}"
        .formatted(table, updates);
  }

  private static String transaction(String... changes) {
    return "{'table-changes': [" + String.join(", ", changes) + "]}";
  }

  private ErrorResponse assertRefused(
      String method, String path, String body, int status, String type) throws Exception {
    Map<String, String> properties = server.properties("Alice");
    HttpResponse<String> reply =
        http.send(
            HttpRequest.newBuilder(URI.create(properties.get(CatalogProperties.URI) + path))
                .header("Authorization", "Bearer " + properties.get("token"))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    String request = method + " " + path + " " + body;
    assertThat(reply.statusCode()).as(request).isEqualTo(status);
    assertThat(reply.headers().firstValue("Content-Type")).contains("application/json");
    ErrorResponse error = ErrorResponseParser.fromJson(reply.body());
    assertThat(error.code()).as(request).isEqualTo(status);
    assertThat(error.type()).as(request).isEqualTo(type);
    assertThat(error.stack()).isNullOrEmpty();
    return error;
  }
}
