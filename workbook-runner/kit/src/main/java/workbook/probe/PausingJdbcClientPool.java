package workbook.probe;

import java.sql.Connection;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.jdbc.JdbcClientPool;

/** Connections for a JDBC catalog, which pause between its read of the row and its UPDATE. */
final class PausingJdbcClientPool extends JdbcClientPool {
  private final Consumer<PausePoint> onPause;

  PausingJdbcClientPool(Map<String, String> properties, Consumer<PausePoint> onPause) {
    super(properties.get(CatalogProperties.URI), properties);
    this.onPause = onPause;
  }

  @Override
  protected Connection newClient() {
    return MethodInterceptor.of(
        Connection.class,
        super.newClient(),
        "prepareStatement",
        (arguments, real) -> {
          if (arguments[0].toString().startsWith("UPDATE")) {
            onPause.accept(PausePoint.BEFORE_SWAP);
          }
          return real.call();
        });
  }
}
