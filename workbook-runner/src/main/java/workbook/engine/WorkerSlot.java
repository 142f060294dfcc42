package workbook.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import workbook.base.WorkbookException;
import workbook.observe.Folders;

/** Holds one warm worker at a time, and a folder for its scratch folders. For one user's code. */
public final class WorkerSlot implements AutoCloseable {
  private final WorkerCommand command;
  private final boolean keep;
  private final Path home = temporaryFolder();
  private @Nullable Worker worker;

  /** With {@code keep}, scratch folders outlive the run. */
  public WorkerSlot(WorkerCommand command, boolean keep) {
    this.command = command;
    this.keep = keep;
  }

  /** Starts the JVM in the background, if none is running. */
  public synchronized void startAhead() {
    started();
  }

  private synchronized Worker started() {
    if (worker != null && worker.isAlive()) {
      return worker;
    }
    discard();
    worker = Worker.start(command, created(home));
    return worker;
  }

  Worker worker() {
    return started().awaitReady();
  }

  /** Kills the worker, from any thread. The next script gets a new one. */
  public synchronized void discard() {
    if (worker != null) {
      worker.kill();
      worker = null;
    }
  }

  /** A new folder, under a name that no earlier script could have guessed. */
  public synchronized Path newScratch() {
    return keep
        ? temporaryFolder()
        : created(
            home.resolve("run-" + Long.toHexString(UUID.randomUUID().getMostSignificantBits())));
  }

  /** Removes a scratch folder, unless they are kept. */
  public void release(Path scratch) {
    if (!keep) {
      Folders.delete(scratch);
    }
  }

  public boolean keepsScratch() {
    return keep;
  }

  private static Path created(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw WorkbookException.io("create", folder, e);
    }
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("workbook-").toRealPath();
    } catch (IOException e) {
      throw WorkbookException.io(
          "create a folder in", Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  @Override
  public void close() {
    discard();
    Folders.delete(home);
  }
}
