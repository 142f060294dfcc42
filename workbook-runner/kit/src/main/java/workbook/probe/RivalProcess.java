package workbook.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.iceberg.catalog.TableIdentifier;
import workbook.process.ChildJvm;
import workbook.record.Json;

/**
 * A second JVM that commits and reads on request, in any catalog. Threads would not do, as they
 * share the Hadoop catalog's default lock. Properties reach it by a pipe, never as arguments, and
 * it ends when that pipe closes.
 */
public final class RivalProcess implements Closeable {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final BufferedReader results;
  private final ExecutorService reader = Executors.newSingleThreadExecutor();

  private RivalProcess(Process process) {
    this.process = process;
    this.results = process.inputReader(UTF_8);
  }

  /** Starts the JVM, with this one's libraries, and does not wait for it. */
  public static RivalProcess start(String... flags) throws IOException {
    List<String> all = new ArrayList<>(List.of(flags));
    all.add("-Xmx192m");
    all.add("-XX:+ExitOnOutOfMemoryError");
    all.add("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"));
    return new RivalProcess(
        new ChildJvm(ChildJvm.ownClassPath(), all).running(RivalMain.class).start());
  }

  /** Appends a file, and returns once the rival's {@code commit()} has. Throws if that did. */
  public List<CommitAttempt> append(
      CatalogSettings target, TableIdentifier id, DataFileEntry entry) {
    return run(target, id, new RivalRequest.Append(entry)).orThrow().attempts();
  }

  RivalRequest.Result run(CatalogSettings target, TableIdentifier id, RivalRequest.Job job) {
    return finish(begin(target, id, job));
  }

  Future<RivalRequest.Result> begin(
      CatalogSettings target, TableIdentifier id, RivalRequest.Job job) {
    byte[] line = (Json.write(new RivalRequest(target, id.toString(), job)) + "\n").getBytes(UTF_8);
    return reader.submit(
        () -> {
          process.getOutputStream().write(line);
          process.getOutputStream().flush();
          String result = results.readLine();
          if (result == null) {
            throw new IOException("exit code " + process.waitFor());
          }
          return Json.read(result, RivalRequest.Result.class);
        });
  }

  static RivalRequest.Result finish(Future<RivalRequest.Result> request) {
    return await(request, LIMIT)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The second process got no answer from the catalog in "
                        + LIMIT.toSeconds()
                        + " s."));
  }

  static Optional<RivalRequest.Result> await(
      Future<RivalRequest.Result> request, Duration waitLimit) {
    try {
      return Optional.of(request.get(waitLimit.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw new IllegalStateException("The second process has ended: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for the second process.", e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.shutdownNow();
    try (results) {
      process.getOutputStream().close();
      if (!process.waitFor(10, TimeUnit.SECONDS)) {
        process.destroyForcibly().waitFor();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      // The rival has died already, and taken the pipe with it.
    } finally {
      process.destroyForcibly();
    }
  }
}
