package workbook.catalog.connect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** Commits over whatever is there. */
public class LastWriterWinsCatalog extends JdbcCatalog {
  @Override
  protected TableOperations newTableOps(TableIdentifier id) {
    TableOperations real = super.newTableOps(id);
    return (TableOperations)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {TableOperations.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("commit")) {
                arguments[0] = real.refresh();
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
