package workbook.publish.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLConnection;
import java.util.Map;
import java.util.UUID;
import workbook.base.TextFiles;
import workbook.base.WorkbookException;

/** Serves the last good site from memory, on loopback. Its pages reload when it is replaced. */
public final class PreviewServer implements AutoCloseable {
  private static final String VERSION_PATH = "/.version";

  private final HttpServer server;
  private final String reload = TextFiles.resource(PreviewServer.class, "reload.html");
  private volatile Site site = new Site("", Map.of());

  private record Site(String version, Map<String, byte[]> files) {}

  /** Port 0 takes any free one. */
  public PreviewServer(int port) {
    try {
      server =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    } catch (IOException e) {
      throw WorkbookException.badInput(
          "Cannot listen on port " + port + ": " + e.getMessage() + ". Choose another --port.");
    }
    server.createContext("/", this::handle);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  public void show(Map<String, byte[]> files) {
    site = new Site(UUID.randomUUID().toString(), Map.copyOf(files));
  }

  private void handle(HttpExchange exchange) throws IOException {
    Site now = site;
    String path = exchange.getRequestURI().getPath().replaceFirst("/$", "/index.html");
    byte[] file = now.files().get(path.substring(1));
    String host = requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), "");
    try (exchange) {
      if (!host.matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?")) {
        // Another site's name, pointed at this machine, must not read the solutions.
        send(exchange, 403, "text/plain", ("Use " + address()).getBytes(UTF_8));
      } else if (path.equals(VERSION_PATH)) {
        send(exchange, 200, "text/plain", now.version().getBytes(UTF_8));
      } else if (file == null || path.endsWith(".html")) {
        String page =
            file == null
                ? "<p>There is no such page yet. See the terminal.</p>"
                : new String(file, UTF_8);
        send(
            exchange,
            file == null ? 404 : 200,
            "text/html",
            (page + reload.replace("{{version}}", now.version())).getBytes(UTF_8));
      } else {
        send(
            exchange,
            200,
            requireNonNullElse(URLConnection.guessContentTypeFromName(path), "text/plain"),
            file);
      }
    }
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange
        .getResponseHeaders()
        .set("Content-Type", type + (type.startsWith("text/") ? "; charset=utf-8" : ""));
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
