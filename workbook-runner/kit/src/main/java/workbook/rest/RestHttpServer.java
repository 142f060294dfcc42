package workbook.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import workbook.record.EventLog;

/** Listens on a free loopback port, checks the bearer token, and hands requests to the routes. */
public final class RestHttpServer implements AutoCloseable {
  /** Names the client in the picture of a race. */
  public static final String ACTOR_HEADER = "X-Workbook-Actor";

  private static final int MAX_BODY_BYTES = 8 << 20;

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(RestHttpServer::daemon);
  private final RestRoutes routes;
  private final byte[] authorization;
  private final ServerBehaviour behaviour;

  public RestHttpServer(
      JdbcCatalog catalog,
      String jdbcUri,
      EventLog eventLog,
      String token,
      ServerBehaviour behaviour)
      throws IOException {
    this.routes = new RestRoutes(catalog, jdbcUri, eventLog, behaviour);
    this.authorization = ("Bearer " + token).getBytes(UTF_8);
    this.behaviour = behaviour;
    // Without this, each reply waits 40 ms between its headers and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    this.server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "rest-server");
    thread.setDaemon(true);
    return thread;
  }

  public String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readNBytes(MAX_BODY_BYTES), UTF_8);
      int status;
      String reply;
      try {
        Optional<RESTResponse> response = routes.serve(authorized(exchange, body));
        status = response.isPresent() ? 200 : 204;
        reply = response.map(RestJson::write).orElse("");
      } catch (RuntimeException e) {
        ErrorResponse error = RestJson.error(e);
        status = error.code();
        reply = RestJson.write(error);
      }
      behaviour.answered(
          exchange.getRequestMethod(), exchange.getRequestURI().toString(), status, body, reply);
      byte[] bytes =
          exchange.getRequestMethod().equals("HEAD") ? new byte[0] : reply.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      if (bytes.length > 0) {
        exchange.getResponseBody().write(bytes);
      }
    }
  }

  private IncomingRequest authorized(HttpExchange exchange, String body) {
    if (!MessageDigest.isEqual(authorization, header(exchange, "Authorization").getBytes(UTF_8))) {
      throw new NotAuthorizedException("The bearer token is missing or wrong");
    }
    Map<String, String> query = new HashMap<>();
    for (String pair : requireNonNullElse(exchange.getRequestURI().getRawQuery(), "").split("&")) {
      String[] parts = pair.split("=", 2);
      query.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
    List<String> path = List.of(exchange.getRequestURI().getRawPath().substring(1).split("/"));
    return new IncomingRequest(
        exchange.getRequestMethod(), path, query, body, header(exchange, ACTOR_HEADER));
  }

  private static String header(HttpExchange exchange, String name) {
    return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
