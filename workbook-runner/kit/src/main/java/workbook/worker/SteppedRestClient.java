package workbook.worker;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.requests.CommitTransactionRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.jspecify.annotations.Nullable;
import workbook.kit.Scratch;
import workbook.races.engine.SteppedOperations;
import workbook.races.engine.Stepper;

/** Iceberg's own HTTP client, where each request that loads or commits is a step. */
record SteppedRestClient(RESTClient real, Stepper stepper) implements InvocationHandler {
  static RESTCatalog connect(Map<String, String> properties, Stepper stepper) {
    RESTCatalog catalog =
        new RESTCatalog(
            config ->
                stepped(
                    HTTPClient.builder(config)
                        .uri(config.get(CatalogProperties.URI))
                        .withHeaders(RESTUtil.configHeaders(config))
                        .build(),
                    stepper));
    catalog.initialize(Scratch.CATALOG_NAME, properties);
    return catalog;
  }

  private static RESTClient stepped(RESTClient real, Stepper stepper) {
    return (RESTClient)
        Proxy.newProxyInstance(
            RESTClient.class.getClassLoader(),
            new Class<?>[] {RESTClient.class},
            new SteppedRestClient(real, stepper));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) {
    List<Object> arguments = given == null ? List.of() : Arrays.asList(given);
    Supplier<@Nullable Object> request = () -> send(method, arguments);
    Object body = arguments.size() > 1 ? arguments.get(1) : null;
    if (method.getName().equals("get") && arguments.contains(LoadTableResponse.class)) {
      return stepper.read(tableOf(arguments), request, SteppedRestClient::versionOf);
    } else if (body instanceof UpdateTableRequest) {
      return stepper.swap(
          List.of(tableOf(arguments)), () -> "one table", SteppedRestClient::versionOf, request);
    } else if (body instanceof CommitTransactionRequest transaction) {
      List<String> tables =
          transaction.tableChanges().stream()
              .map(change -> change.identifier().toString())
              .toList();
      return stepper.swap(tables, () -> "one transaction", reply -> "", request);
    }
    Object reply = request.get();
    return reply instanceof RESTClient client ? stepped(client, stepper) : reply;
  }

  private @Nullable Object send(Method method, List<Object> arguments) {
    try {
      return method.invoke(real, arguments.toArray());
    } catch (InvocationTargetException e) {
      Throwable cause = requireNonNull(e.getCause());
      throw cause instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(cause);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String tableOf(List<Object> arguments) {
    return RESTUtil.decodeString(
            arguments.get(0).toString().replaceFirst(".*?namespaces/([^/]*)/tables/", "$1."))
        .replace('\u001f', '.');
  }

  private static String versionOf(@Nullable Object reply) {
    return reply instanceof LoadTableResponse loaded
        ? SteppedOperations.versionOf(loaded.tableMetadata(), 0)
        : "";
  }
}
