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
import workbook.observe.ChildJvm;
import workbook.observe.Json;

/**
 * A second JVM that commits and reads on request, in any catalog. Threads would not do, as they
 * share the Hadoop catalog's default lock. Properties reach it by a pipe, never as arguments, and
 * it ends when that pipe closes.
 */
public final class Rival implements Closeable {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final BufferedReader results;
  private final ExecutorService reader = Executors.newSingleThreadExecutor();

  private Rival(Process process) {
    this.process = process;
    this.results = process.inputReader(UTF_8);
  }

  /** Starts the JVM, with this one's libraries, and does not wait for it. */
  public static Rival start(String... flags) throws IOException {
    List<String> all = new ArrayList<>(List.of(flags));
    all.add("-Xmx192m");
    all.add("-XX:+ExitOnOutOfMemoryError");
    all.add("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"));
    return new Rival(new ChildJvm(ChildJvm.ownClassPath(), all).running(RivalMain.class).start());
  }

  /** Appends a file, and returns once the rival's {@code commit()} has. Throws if that did. */
  public List<Attempt> append(Target target, TableIdentifier id, Entry entry) {
    return run(target, id, new Errand.Append(entry)).orThrow().attempts();
  }

  Errand.Result run(Target target, TableIdentifier id, Errand.Job job) {
    return finish(begin(target, id, job));
  }

  Future<Errand.Result> begin(Target target, TableIdentifier id, Errand.Job job) {
    byte[] line = (Json.write(new Errand(target, id.toString(), job)) + "\n").getBytes(UTF_8);
    return reader.submit(
        () -> {
          process.getOutputStream().write(line);
          process.getOutputStream().flush();
          String result = results.readLine();
          if (result == null) {
            throw new IOException("exit code " + process.waitFor());
          }
          return Json.read(result, Errand.Result.class);
        });
  }

  static Errand.Result finish(Future<Errand.Result> errand) {
    return await(errand, LIMIT)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The second process got no answer from the catalog in "
                        + LIMIT.toSeconds()
                        + " s."));
  }

  static Optional<Errand.Result> await(Future<Errand.Result> errand, Duration patience) {
    try {
      return Optional.of(errand.get(patience.toMillis(), TimeUnit.MILLISECONDS));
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
