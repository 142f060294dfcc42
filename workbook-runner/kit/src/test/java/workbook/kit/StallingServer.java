package workbook.kit;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import org.apache.iceberg.CatalogProperties;

/** A server for a test to kill. It prints its address and token, and later that it has stalled. */
final class StallingServer {
  static final String STALLED = "between the swaps";

  private StallingServer() {}

  /** Takes how to commit, and at which of its passes between two swaps to stall. */
  public static void main(String[] arguments) throws IOException {
    int stallAt = Integer.parseInt(arguments[1]);
    RestServer server = RestServer.start();
    server.transactions(RestServer.Transactions.valueOf(arguments[0]));
    server.betweenSwaps(
        stallAt,
        n -> {
          if (n == stallAt) {
            System.out.println(STALLED);
            new CountDownLatch(1).await();
          }
        });
    System.out.println(server.properties("").get(CatalogProperties.URI));
    System.out.println(server.properties("").get("token"));
    // The pipe closes when the test's process ends, so this one never outlives it.
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(1);
  }
}
