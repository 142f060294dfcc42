package workbook.worker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jdk.jshell.MethodSnippet;
import jdk.jshell.VarSnippet;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalog;
import org.jspecify.annotations.Nullable;
import workbook.kit.HookedCatalog;
import workbook.kit.RestServer;
import workbook.kit.Scratch;
import workbook.process.CatalogWatch;
import workbook.wire.Reply;
import workbook.wire.Request;
import workbook.wire.ValueCodec;

/** Reads the script's variables and calls its methods for a checker, without compiling again. */
final class ScriptMethodCaller implements AutoCloseable {
  private final StrictJShell session;
  private final RunnerConnection link;
  private final ValueCodec values = new ValueCodec(this::catalog);
  private final Thread caller = Thread.currentThread();
  private @Nullable HookedCatalog catalog;
  private @Nullable RestServer server;
  private @Nullable RESTCatalog restClient;

  ScriptMethodCaller(StrictJShell session, RunnerConnection link) {
    this.session = session;
    this.link = link;
  }

  JsonNode read(String expression) {
    Optional<VarSnippet> named =
        session.shell().variables().filter(v -> v.name().equals(expression)).findFirst();
    VarSnippet variable =
        named.orElseGet(() -> (VarSnippet) session.declare("Object $read = " + expression + ";"));
    try {
      java.lang.reflect.Field field = session.classOf(variable).getDeclaredField(variable.name());
      field.setAccessible(true);
      return values.encode(field.get(null));
    } catch (ReflectiveOperationException e) {
      throw ScriptException.rejected(0, "Cannot read " + expression + ": " + e);
    }
  }

  JsonNode call(Request.Call call) {
    if (!Scratch.folder().equals(Path.of(call.scratch()))) {
      close();
      System.setProperty("workbook.scratch", call.scratch());
    }
    List<MethodSnippet> candidates =
        session.shell().methods().filter(m -> m.name().equals(call.method())).toList();
    if (candidates.isEmpty()) {
      throw ScriptException.rejected(
          0,
          "There is no method named "
              + call.method()
              + ". Keep the starter's name for it, and put no class around it.");
    }
    @Nullable Object[] arguments = call.arguments().stream().map(values::decode).toArray();
    for (MethodSnippet snippet : candidates) {
      for (Method method : methodsOf(snippet)) {
        if (method.getName().equals(call.method()) && accepts(method, arguments)) {
          return invoke(method, arguments, session.lines().of(snippet, 0), call);
        }
      }
    }
    throw ScriptException.rejected(
        session.lines().of(candidates.get(0), 0),
        "The parameters of " + call.method() + " have changed. Keep those of the starter.");
  }

  private List<Method> methodsOf(MethodSnippet snippet) {
    try {
      return List.of(session.classOf(snippet).getDeclaredMethods());
    } catch (ClassNotFoundException e) {
      throw new ScriptException(
          ProblemMessages.unresolved(session.shell(), snippet, session.lines()));
    }
  }

  private static boolean accepts(Method method, @Nullable Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length).allMatch(i -> accepts(types[i], arguments[i]));
  }

  private static boolean accepts(Class<?> type, @Nullable Object argument) {
    if (argument == null) {
      return !type.isPrimitive();
    }
    return java.lang.invoke.MethodType.methodType(type).wrap().returnType().isInstance(argument)
        || (type == RESTCatalog.class && argument instanceof Catalog)
        || (type == long.class && argument instanceof Integer);
  }

  private JsonNode invoke(
      Method method, @Nullable Object[] arguments, int line, Request.Call call) {
    link.send(new Reply.At(line));
    for (int i = 0; i < arguments.length; i++) {
      if (method.getParameterTypes()[i] == RESTCatalog.class) {
        arguments[i] = restClient();
      }
    }
    // Arguments that need no catalog have not opened one.
    CatalogWatch watch = catalog == null ? new CatalogWatch() : CatalogWatch.of(catalog);
    watch.beginCall(call.objectStore());
    watch.stepper().start(new StepReporter(link), this::lineOf, call.seesOpens());
    Object result;
    try {
      method.setAccessible(true);
      result = method.invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw session.thrown(requireNonNullElse(e.getCause(), e), line);
    } finally {
      watch.stepper().stop();
    }
    return values.encode(result);
  }

  /** On one of Iceberg's own threads, the script's line is where it waits for that thread. */
  private String lineOf(StackTraceElement[] stack) {
    int line = session.lines().of(stack);
    return String.valueOf(line > 0 ? line : session.lines().of(caller.getStackTrace()));
  }

  int openStreams() {
    return catalog == null ? 0 : CatalogWatch.of(catalog).openStreams();
  }

  private HookedCatalog catalog() {
    if (catalog == null) {
      catalog = Scratch.catalog();
      CatalogWatch.of(catalog).beginCall(false);
    }
    return catalog;
  }

  /** For a method that takes a RESTCatalog. Each commit request counts as one attempt. */
  private RESTCatalog restClient() {
    if (restClient == null) {
      server = RestServer.start();
      restClient =
          SteppedRestClient.connect(server.properties(""), CatalogWatch.of(catalog()).stepper());
    }
    return restClient;
  }

  @Override
  public void close() {
    RESTCatalog client = restClient;
    RestServer started = server;
    HookedCatalog opened = catalog;
    restClient = null;
    server = null;
    catalog = null;
    try (opened;
        started) {
      if (client != null) {
        client.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
