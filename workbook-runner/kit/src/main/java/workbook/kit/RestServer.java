package workbook.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.rest.RESTCatalog;
import org.jspecify.annotations.Nullable;
import workbook.rest.RestCatalogAddress;
import workbook.rest.RestHttpServer;
import workbook.rest.ServerBehaviour;

/**
 * A REST catalog on a free loopback port, over this run's SQLite catalog. Iceberg's own {@link
 * RESTCatalog} talks to it over HTTP. While one of its hooks runs, other commits set off none.
 *
 * <p>Under {@code run --catalog} it starts nothing, and stands for the user's server. Then only
 * {@link #namespace}, {@link #properties} and {@link #connect} can be used.
 *
 * @since 1.0
 */
public final class RestServer implements AutoCloseable {
  /**
   * How the server commits to several tables.
   *
   * @since 1.0
   */
  public enum Transactions {
    /** All pointers swap in one SQLite transaction, or none does. */
    ATOMIC,
    /** It checks all tables, and then commits to each in turn. */
    ONE_BY_ONE,
    /** It does not offer the route to clients that connect from now on. */
    NONE
  }

  /**
   * A request that the server has answered. Its bodies are JSON, or empty.
   *
   * @param method the HTTP method
   * @param path the path that was asked for
   * @param status the HTTP status of the response
   * @param request the request's body
   * @param response the response's body
   * @since 1.0
   */
  public record Exchange(String method, String path, int status, String request, String response) {
    /** The method, the path and the status, on one line. */
    @Override
    public String toString() {
      return method + " " + path + " → " + status;
    }
  }

  private static final int REMEMBERED_EXCHANGES = 1000;

  private final HookGuard guard = HookGuard.forAllThreads();
  private final HookPoint beforeCommit = new HookPoint(guard);
  private final HookPoint betweenSwaps = new HookPoint(guard);
  private final HookPoint afterCommit = new HookPoint(guard);
  private final Deque<Exchange> exchanges = new ArrayDeque<>();
  private final List<RESTCatalog> clients = new CopyOnWriteArrayList<>();
  private final RestCatalogAddress target;
  private final @Nullable HookedCatalog catalog;
  private final @Nullable RestHttpServer front;
  private volatile Transactions transactions = Transactions.ATOMIC;

  private RestServer(RestCatalogAddress given) {
    target = given;
    catalog = null;
    front = null;
  }

  private RestServer() throws IOException {
    String token = UUID.randomUUID().toString();
    Scratch.alias(token, "token");
    catalog = Scratch.catalog("");
    front =
        new RestHttpServer(
            catalog, Scratch.jdbcUri(), Scratch.eventLog(), token, new ConfiguredBehaviour());
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put(CatalogProperties.URI, front.uri());
    properties.put("token", token);
    properties.put(CatalogProperties.FILE_IO_IMPL, NioFileIO.class.getName());
    target = new RestCatalogAddress(properties, Shop.STORES.namespace().toString());
  }

  /** Starts a server, which answers until it is closed. */
  public static RestServer start() {
    try {
      Optional<RestCatalogAddress> given = RestCatalogAddress.ofThisJvm();
      return given.isPresent() ? new RestServer(given.get()) : new RestServer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Where a lesson puts its tables: {@code shop}, or the one made for this run on another server.
   */
  public Namespace namespace() {
    return Namespace.of(target.namespace());
  }

  /** What {@code RESTCatalog.initialize} needs, for a client that is drawn under this name. */
  public Map<String, String> properties(String actor) {
    Map<String, String> properties = new LinkedHashMap<>(target.properties());
    if (front != null) {
      properties.put("header." + RestHttpServer.ACTOR_HEADER, actor);
    }
    return properties;
  }

  /** A new client, which is closed with the server. */
  public RESTCatalog connect(String actor) {
    RESTCatalog client = new RESTCatalog();
    client.initialize(Scratch.CATALOG_NAME, properties(actor));
    clients.add(client);
    return client;
  }

  /** Sets how the server commits to several tables. It starts as {@link Transactions#ATOMIC}. */
  public void transactions(Transactions how) {
    requireKitServer();
    transactions = how;
  }

  /** Runs the hook when each of the next commit requests arrives, before it is checked. */
  public void beforeCommit(int times, Hook hook) {
    requireKitServer();
    beforeCommit.set(times, hook);
  }

  /**
   * Runs the hook between two tables' swaps. In an atomic commit the database is then locked for
   * writing, so the hook can read or throw, and cannot commit.
   */
  public void betweenSwaps(int times, Hook hook) {
    requireKitServer();
    betweenSwaps.set(times, hook);
  }

  /** Runs the hook when each of the next commits is made, before the client is told. */
  public void afterCommit(int times, Hook hook) {
    requireKitServer();
    afterCommit.set(times, hook);
  }

  /** The requests that were answered since this was last called, oldest first. */
  public List<Exchange> takeExchanges() {
    requireKitServer();
    synchronized (exchanges) {
      List<Exchange> taken = List.copyOf(exchanges);
      exchanges.clear();
      return taken;
    }
  }

  private void requireKitServer() {
    if (front == null) {
      throw new IllegalStateException(
          "Only the kit's own server can do this. Mark the step, as in // [#name.kit-server]");
    }
  }

  /** Closes the clients that {@link #connect} made, and stops the server. */
  @Override
  public void close() {
    try {
      for (RESTCatalog client : clients) {
        client.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (front != null && catalog != null) {
        front.close();
        catalog.close();
      }
    }
  }

  private final class ConfiguredBehaviour implements ServerBehaviour {
    @Override
    public boolean offersTransactions() {
      return transactions != Transactions.NONE;
    }

    @Override
    public boolean commitsOneByOne() {
      return transactions == Transactions.ONE_BY_ONE;
    }

    @Override
    public void beforeCommit() {
      beforeCommit.fire();
    }

    @Override
    public void betweenSwaps() {
      betweenSwaps.fire();
    }

    @Override
    public void afterCommit() {
      afterCommit.fire();
    }

    @Override
    public void answered(String method, String path, int status, String request, String response) {
      synchronized (exchanges) {
        exchanges.add(new Exchange(method, path, status, request, response));
        if (exchanges.size() > REMEMBERED_EXCHANGES) {
          exchanges.remove();
        }
      }
    }
  }
}
