package workbook.rest;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTUtil;

/** One request, with its path cut into segments that are still escaped. */
record IncomingRequest(
    String method, List<String> path, Map<String, String> query, String body, String actor) {
  Namespace namespace() {
    return RESTUtil.decodeNamespaceAsPathSegment(path.get(2), "%1F");
  }

  TableIdentifier table() {
    return TableIdentifier.of(namespace(), RESTUtil.decodePathSegment(path.get(4)));
  }

  <T extends RESTRequest> T body(Class<T> type) {
    return RestJson.parse(body, type);
  }

  /** Whether this is a request to a route such as {@code /v1/{prefix}/namespaces/{namespace}}. */
  boolean matches(String routeMethod, String route) {
    String[] parts = route.replace("/{prefix}", "").substring(1).split("/");
    return method.equals(routeMethod)
        && parts.length == path.size()
        && IntStream.range(0, parts.length)
            .allMatch(i -> parts[i].startsWith("{") || parts[i].equals(path.get(i)));
  }
}
