package workbook.checking;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import workbook.course.Source;
import workbook.engine.Deadline;
import workbook.engine.Limits;
import workbook.engine.ScriptFailure;
import workbook.engine.Shell;
import workbook.engine.WorkerSlot;
import workbook.wire.Request;

/**
 * An answer in a worker. It is loaded when first called, and again if it took the worker with it.
 */
final class LoadedAnswer implements AutoCloseable {
  private final Source source;
  private final WorkerSlot slot;
  private final Limits limits;
  private final Deadline deadline;
  private final StringBuilder printed = new StringBuilder();
  private final List<Path> scratches = new CopyOnWriteArrayList<>();
  private volatile @Nullable Shell shell;
  private @Nullable ScriptFailure unloadable;

  LoadedAnswer(Source source, WorkerSlot slot, Limits limits, Deadline deadline) {
    this.source = source;
    this.slot = slot;
    this.limits = limits;
    this.deadline = deadline;
  }

  JsonNode call(Request.Call call, Shell.Swaps swaps) {
    if (unloadable != null) {
      throw unloadable;
    } else if (deadline.passed()) {
      throw new ScriptFailure(deadline.exceeded(0));
    }
    Shell open = shell;
    if (open == null || !open.isAlive()) {
      open = load();
    }
    try {
      return open.ask(call, swaps);
    } finally {
      keepOutput(open);
    }
  }

  private Shell load() {
    // A folder of its own, so that the student's own trials at the top level meet no test's tables.
    Path scratch = slot.newScratch();
    Shell open =
        Shell.open(
            slot,
            new Request.Open(Map.of("workbook.scratch", scratch.toString()), false),
            limits,
            deadline);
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

  private synchronized void keepOutput(Shell open) {
    String text = open.takeOutput();
    printed.append(
        text, 0, Math.min(text.length(), Math.max(0, limits.outputBytes() - printed.length())));
  }

  /** The line of the method that was called last, or 0. */
  int line() {
    Shell open = shell;
    return open == null ? 0 : open.line();
  }

  /** Ends whatever the answer left running, so that it cannot touch the next test's tables. */
  void settle() {
    Shell open = shell;
    if (open != null) {
      deadline.notCounting(open::settle);
    }
  }

  synchronized String printed() {
    return printed.toString();
  }

  @Override
  public void close() {
    Shell open = shell;
    if (open != null) {
      open.close();
    }
    scratches.forEach(slot::release);
  }
}
