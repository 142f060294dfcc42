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
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.rest.RESTCatalog;
import org.jspecify.annotations.Nullable;
import workbook.kit.HookedCatalog;
import workbook.kit.RestServer;
import workbook.kit.Scratch;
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
          return invoke(method, arguments, session.lines().of(snippet, 0));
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

  private JsonNode invoke(Method method, @Nullable Object[] arguments, int line) {
    link.send(new Reply.At(line));
    for (int i = 0; i < arguments.length; i++) {
      if (method.getParameterTypes()[i] == RESTCatalog.class) {
        arguments[i] = server().connect("");
      }
    }
    try {
      method.setAccessible(true);
      return values.encode(method.invoke(null, arguments));
    } catch (ReflectiveOperationException e) {
      throw session.thrown(requireNonNullElse(e.getCause(), e), line);
    }
  }

  private HookedCatalog catalog() {
    if (catalog == null) {
      catalog = Scratch.catalog();
      catalog.beforeSwap(Integer.MAX_VALUE, n -> askTheChecker(false));
      catalog.afterSwap(Integer.MAX_VALUE, n -> askTheChecker(true));
    }
    return catalog;
  }

  /** For a method that takes a RESTCatalog. Each commit request counts as one attempt. */
  private RestServer server() {
    if (server == null) {
      server = RestServer.start();
      server.beforeCommit(Integer.MAX_VALUE, n -> askTheChecker(false));
      server.afterCommit(Integer.MAX_VALUE, n -> askTheChecker(true));
    }
    return server;
  }

  private void askTheChecker(boolean swapped) throws InterruptedException {
    int line = session.lines().of(caller.getStackTrace());
    String fault = link.await(new Reply.Swap(swapped, line)).fault();
    if (fault != null) {
      throw switch (fault) {
        case "CONFLICT" ->
            new CommitFailedException("Cannot commit: another writer got there first");
        case "REQUEST_LOST", "REPLY_LOST" ->
            new CommitStateUnknownException(new IOException("No reply from the catalog"));
        default -> new UncheckedIOException(new IOException("The storage is not reachable"));
      };
    }
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
      server = null;
    }
    if (catalog != null) {
      catalog.close();
      catalog = null;
    }
  }
}
