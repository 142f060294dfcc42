package workbook.run.checkers;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import workbook.course.Source;
import workbook.run.workers.ScriptFailure;
import workbook.run.workers.ScriptLimits;
import workbook.run.workers.TimeLimit;
import workbook.run.workers.WorkerJShell;
import workbook.run.workers.WorkerSlot;
import workbook.wire.Request;

/**
 * An answer in a worker. It is loaded when first called, and again if it took the worker with it.
 */
final class LoadedAnswer implements AutoCloseable {
  private final Source source;
  private final WorkerSlot slot;
  private final ScriptLimits limits;
  private final TimeLimit timeLimit;
  private final TimeLimit deadline;
  private final StringBuilder printed = new StringBuilder();
  private final List<Path> scratches = new CopyOnWriteArrayList<>();
  private volatile @Nullable WorkerJShell shell;
  private @Nullable ScriptFailure unloadable;

  LoadedAnswer(
      Source source,
      WorkerSlot slot,
      ScriptLimits limits,
      TimeLimit timeLimit,
      TimeLimit deadline) {
    this.deadline = deadline;
    this.source = source;
    this.slot = slot;
    this.limits = limits;
    this.timeLimit = timeLimit;
  }

  JsonNode call(Request.Call call, WorkerJShell.Steps steps) {
    if (unloadable != null) {
      throw unloadable;
    } else if (timeLimit.passed()) {
      throw new ScriptFailure(timeLimit.exceeded(0));
    }
    WorkerJShell open = shell;
    if (open == null || !open.isAlive()) {
      open = load();
    }
    try {
      return open.ask(call, steps);
    } finally {
      keepOutput(open);
    }
  }

  private WorkerJShell load() {
    // A folder of its own, so that the student's own trials at the top level meet no test's tables.
    Path scratch = slot.newScratch();
    WorkerJShell open =
        WorkerJShell.open(
            slot,
            new Request.Open(Map.of("workbook.scratch", scratch.toString()), false),
            limits,
            timeLimit);
    shell = open;
    try {
      open.ask(new Request.Eval(source.text(), 1, Request.Dialect.ANSWER));
      open.ask(new Request.Finish());
      return open;
    } catch (ScriptFailure e) {
      unloadable = e;
      throw e;
    } finally {
      keepOutput(open);
      scratches.add(scratch);
    }
  }

  /** Whether its top level ran without a problem. */
  boolean isLoaded() {
    return unloadable == null;
  }

  private synchronized void keepOutput(WorkerJShell open) {
    String text = open.takeOutput();
    printed.append(
        text, 0, Math.min(text.length(), Math.max(0, limits.outputBytes() - printed.length())));
  }

  /** The line of the method that was called last, or 0. */
  int line() {
    WorkerJShell open = shell;
    return open == null ? 0 : open.line();
  }

  String fileName() {
    return source.name().replaceFirst(".*[/\\\\]", "");
  }

  int openStreams() {
    WorkerJShell open = shell;
    return open == null || !open.isAlive() ? 0 : open.openStreams();
  }

  /** Each test and each schedule has the whole time, so their number costs an answer nothing. */
  void renewTime() {
    timeLimit.renewWithin(deadline);
  }

  /** Ends whatever the answer left running, so that it cannot touch the next test's tables. */
  void settle() {
    WorkerJShell open = shell;
    if (open != null) {
      timeLimit.notCounting(open::settle);
    }
  }

  synchronized String printed() {
    return printed.toString();
  }

  @Override
  public void close() {
    WorkerJShell open = shell;
    if (open != null) {
      open.close();
    }
    scratches.forEach(slot::release);
  }
}
