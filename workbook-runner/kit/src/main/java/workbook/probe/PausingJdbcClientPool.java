package workbook.probe;

import java.sql.Connection;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.jdbc.JdbcClientPool;

/** Connections for a JDBC catalog, which stop between its look at the row and its UPDATE. */
final class PausingJdbcClientPool extends JdbcClientPool {
  private final Consumer<PausePoint> stops;

  PausingJdbcClientPool(Map<String, String> properties, Consumer<PausePoint> stops) {
    super(properties.get(CatalogProperties.URI), properties);
    this.stops = stops;
  }

  @Override
  protected Connection newClient() {
    return MethodInterceptor.of(
        Connection.class,
        super.newClient(),
        "prepareStatement",
        (arguments, real) -> {
          if (arguments[0].toString().startsWith("UPDATE")) {
            stops.accept(PausePoint.LAST_MOMENT);
          }
          return real.call();
        });
  }
}
