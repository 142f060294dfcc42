package workbook.run.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import workbook.base.WorkbookException;
import workbook.process.ProcessTree;
import workbook.wire.MessageChannel;
import workbook.wire.Reply;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;

/** A child JVM and its pipes. Nothing that it sends is trusted to be well-formed or to end. */
final class WorkerProcess {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final int ERROR_TAIL_CHARS = 2000;

  private final Process process;
  private final ProcessTree processTree;
  private Set<ProcessHandle> own = Set.of();
  // Processes that the last search cleared. Reading each one again is what takes the time.
  private Set<String> unrelatedIds = Set.of();
  private final int heapMebibytes;
  private final MessageChannel<Reply, Request> channel;
  // Bounded, so that a flood waits in the worker and not in the runner's heap.
  private final BlockingQueue<Reply> replies = new ArrayBlockingQueue<>(16);
  private final Thread reader = new Thread(this::readReplies, "worker-replies");
  private final Thread errorReader = new Thread(this::readErrors, "worker-errors");
  private volatile String errors = "";
  private volatile boolean killed;
  private volatile boolean ready;

  private WorkerProcess(Process process, String mark, int heapMebibytes) {
    this.process = process;
    this.processTree = new ProcessTree(process.toHandle(), mark);
    this.heapMebibytes = heapMebibytes;
    this.channel =
        new MessageChannel<>(Reply.class, process.getInputStream(), process.getOutputStream());
  }

  /** Returns at once, while the JVM starts. The worker removes its home if the runner dies. */
  static WorkerProcess start(WorkerCommandLine command, Path home, Path scratches) {
    String mark = UUID.randomUUID().toString();
    ProcessBuilder builder = command.in(home, scratches);
    builder.environment().put(ProcessTree.MARK, mark);
    try {
      WorkerProcess worker = new WorkerProcess(builder.start(), mark, command.heapMebibytes());
      for (Thread thread : List.of(worker.reader, worker.errorReader)) {
        thread.setDaemon(true);
        thread.start();
      }
      return worker;
    } catch (IOException e) {
      throw WorkbookException.environment("Cannot start a worker JVM: " + e.getMessage());
    }
  }

  WorkerProcess awaitReady() {
    if (!ready && !(next(new TimeLimit(START_LIMIT)).orElse(null) instanceof Reply.Ready)) {
      kill();
      throw WorkbookException.environment(
          ("A worker JVM did not start. Check the JDK, the free memory and --max-heap.\n" + errors)
              .strip());
    }
    // The JVM itself, and the sandbox around it.
    own = ready ? own : processTree.members();
    ready = true;
    return this;
  }

  /** A worker that cannot be written to has ended, which {@link #next} then reports. */
  void send(Request request) {
    try {
      channel.send(request);
    } catch (IOException e) {
      process.destroyForcibly();
    }
  }

  /** The next reply, or nothing if the deadline passes first. */
  Optional<Reply> next(TimeLimit timeLimit) {
    if (killed) {
      return Optional.of(lost("The script's JVM is gone."));
    }
    try {
      return timeLimit.passed()
          ? Optional.empty()
          : Optional.ofNullable(replies.poll(timeLimit.remainingNanos(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private void readReplies() {
    try {
      replies.put(forwardReplies());
    } catch (InterruptedException e) {
      // Killed: wake whoever waits for a reply.
      replies.clear();
      replies.add(lost("The script's JVM was ended."));
    }
  }

  /** Passes replies on, and returns why there are no more. */
  private Reply forwardReplies() throws InterruptedException {
    try {
      for (Optional<Reply> next = channel.receive(); next.isPresent(); next = channel.receive()) {
        replies.put(next.get());
      }
    } catch (IOException | RuntimeException e) {
      return lost(
          "The script wrote to its JVM's own standard output, or sent too large a value. Print through System.out.");
    }
    if (!process.waitFor(5, TimeUnit.SECONDS)) {
      return lost("The script closed its JVM's own standard output. Leave it open.");
    }
    errorReader.join(1000);
    return lost(
        errors.contains("OutOfMemoryError")
            ? "The script ran out of its "
                + heapMebibytes
                + " MiB of memory. Look for something that grows without end, or raise --max-heap."
            : "The script ended its JVM, with exit code "
                + process.exitValue()
                + ". Take out any call of System.exit.");
  }

  private static Reply lost(String why) {
    return new Reply.Failed(ScriptProblem.of(ScriptProblem.Kind.KILLED, 0, why));
  }

  private void readErrors() {
    byte[] buffer = new byte[8192];
    try (InputStream in = process.getErrorStream()) {
      String tail = "";
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        tail += new String(buffer, 0, length, UTF_8);
        tail = tail.substring(Math.max(0, tail.length() - ERROR_TAIL_CHARS));
        errors = tail;
      }
    } catch (IOException e) {
      // The stream is closed when the worker is killed.
    }
  }

  boolean isReady() {
    return ready;
  }

  boolean isAlive() {
    return !killed && process.isAlive();
  }

  /** Whether a script has left a process running. */
  boolean hasLeftoverProcesses() {
    Optional<Set<String>> ids = ProcessTree.allIds();
    if (ids.isPresent() && unrelatedIds.containsAll(ids.get())) {
      return false;
    }
    boolean leftovers = !own.containsAll(processTree.members());
    unrelatedIds = leftovers ? Set.of() : ids.orElse(Set.of());
    return leftovers;
  }

  /** Lets the JVM end by itself. Tells whether it did, in time and without an error. */
  boolean awaitExit(Duration limit) {
    try {
      process.getOutputStream().close();
      return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS) && process.exitValue() == 0;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }

  void kill() {
    killed = true;
    Set<ProcessHandle> descendants = processTree.members();
    // Through the handle: Process would first wait for a write that is stuck in the pipe.
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    reader.interrupt();
    process.onExit().join();
    // Those that were started while the others were being listed.
    processTree.members().forEach(ProcessHandle::destroyForcibly);
    process.destroy();
  }
}
