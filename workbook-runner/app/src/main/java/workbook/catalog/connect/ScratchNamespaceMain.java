package workbook.catalog.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import workbook.record.Json;
import workbook.rest.RestCatalogAddress;

/**
 * The process that sets up a run's namespace, and removes it when its standard input closes. It is
 * a process so that it can have the user's jars on its class path, and outlive a killed runner.
 */
public final class ScratchNamespaceMain {
  private ScratchNamespaceMain() {}

  public static void main(String[] args) throws IOException {
    // A signal that is meant for the whole terminal waits here until the cleanup is done.
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(finished::join));
    PrintStream reports = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    System.setOut(System.err);
    try {
      serve(
          new BufferedReader(new InputStreamReader(System.in, UTF_8)),
          reports,
          CatalogUse.valueOf(args[0]));
    } finally {
      finished.complete(true);
    }
    System.exit(0);
  }

  private static void serve(BufferedReader runner, PrintStream reports, CatalogUse purpose)
      throws IOException {
    String settings = runner.readLine();
    if (settings == null) {
      return;
    }
    ScratchNamespace scratchNamespace =
        new ScratchNamespace(RestCatalogAddress.fromJson(settings), purpose);
    try {
      reports.println(Json.write(scratchNamespace.setUp()));
      // Each further line is a process that works in the namespace, and ends with the runner.
      runner
          .lines()
          .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
          .toList()
          .stream()
          .filter(ProcessHandle::isAlive)
          .forEach(user -> user.onExit().completeOnTimeout(user, 15, TimeUnit.SECONDS).join());
    } finally {
      reports.println(Json.write(scratchNamespace.cleanUp()));
    }
  }
}
