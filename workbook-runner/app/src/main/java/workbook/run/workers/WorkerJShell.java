package workbook.run.workers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import workbook.base.Console;
import workbook.base.WorkbookException;
import workbook.races.CommitFault;
import workbook.races.engine.PendingStep;
import workbook.races.engine.StepResult;
import workbook.record.Json;
import workbook.wire.Reply;
import workbook.wire.Request;
import workbook.wire.ScriptProblem;

/**
 * One JShell in a worker, as the runner sees it. Each method throws {@link ScriptFailure} for what
 * the script did wrong, and kills the worker if it broke a limit.
 */
public final class WorkerJShell implements AutoCloseable {
  private static final Duration STOP_REPLY_LIMIT = Duration.ofSeconds(2);
  private static final Duration OPEN_LIMIT = Duration.ofSeconds(60);

  private final WorkerProcess worker;
  private final ScriptLimits limits;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private TimeLimit timeLimit = new TimeLimit(OPEN_LIMIT);
  private long printedBytes;
  private int line;

  /**
   * Hears of the script's steps. Each method returns the fault that is to strike a swap, if any.
   */
  public interface Steps {
    default @Nullable CommitFault before(PendingStep step) {
      return null;
    }

    default @Nullable CommitFault after(StepResult result) {
      return null;
    }
  }

  private WorkerJShell(WorkerProcess worker, ScriptLimits limits) {
    this.worker = worker;
    this.limits = limits;
  }

  /** Opens a shell in the slot's worker. The time that this takes is not counted. */
  public static WorkerJShell open(
      WorkerSlot slot, Request.Open open, ScriptLimits limits, TimeLimit timeLimit) {
    return timeLimit.notCounting(
        () -> {
          WorkerJShell shell = new WorkerJShell(slot.worker(), limits);
          shell.timeLimit = new TimeLimit(OPEN_LIMIT);
          try {
            shell.ask(open);
          } catch (ScriptFailure e) {
            slot.discard();
            throw WorkbookException.environment(
                "A worker JVM could not open a JShell: " + e.getMessage());
          }
          shell.timeLimit = timeLimit;
          return shell;
        });
  }

  /** Gives the script its time and output limits anew. */
  public void renewLimits() {
    timeLimit = new TimeLimit(limits.time());
    printedBytes = 0;
  }

  public <T> T ask(Request request, Class<T> answer) {
    return Json.convert(ask(request), answer);
  }

  public JsonNode ask(Request request) {
    return ask(request, new Steps() {});
  }

  public JsonNode ask(Request request, Steps steps) {
    line = 0;
    worker.send(request);
    while (true) {
      Reply reply = worker.next(timeLimit).orElseThrow(this::timedOut);
      if (reply instanceof Reply.Output output) {
        capture(output);
      } else if (reply instanceof Reply.At at) {
        moveTo(at);
      } else if (reply instanceof Reply.BeforeStep next && next.step() != null) {
        worker.send(resume(() -> steps.before(next.step())));
      } else if (reply instanceof Reply.AfterStep taken && taken.result() != null) {
        Request.Resume resume = resume(() -> steps.after(taken.result()));
        if (taken.waits()) {
          worker.send(resume);
        }
      } else if (reply instanceof Reply.Done done) {
        return requireNonNullElse(done.value(), NullNode.getInstance());
      } else if (reply instanceof Reply.Failed failed && failed.problem() != null) {
        ScriptProblem problem = failed.problem();
        throw problem.kind() == ScriptProblem.Kind.KILLED
            ? kill(problem.message())
            : new ScriptFailure(problem);
      }
    }
  }

  private Request.Resume resume(Supplier<@Nullable CommitFault> decision) {
    boolean answered = false;
    try {
      Request.Resume resume = new Request.Resume(decision.get());
      answered = true;
      return resume;
    } finally {
      if (!answered) {
        // The script is in the middle of a step, and would wait there for ever.
        worker.kill();
      }
    }
  }

  private void moveTo(Reply.At at) {
    line = at.line() > 0 ? at.line() : line;
  }

  private void capture(Reply.Output output) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(requireNonNullElse(output.base64(), ""));
    } catch (IllegalArgumentException e) {
      throw kill("The script wrote to its JVM's own standard output. Print through System.out.");
    }
    printedBytes += bytes.length;
    if (printedBytes > limits.outputBytes()) {
      throw kill(
          "The script printed more than "
              + limits.outputBytes()
              + " bytes. Look for a loop that prints, or raise --max-output.");
    }
    printed.writeBytes(bytes);
  }

  private ScriptFailure timedOut() {
    worker.send(new Request.Stop());
    TimeLimit soon = new TimeLimit(STOP_REPLY_LIMIT);
    Optional<Reply> reply = worker.next(soon);
    while (reply.isPresent()
        && !(reply.get() instanceof Reply.At || reply.get() instanceof Reply.Failed)) {
      reply = worker.next(soon);
    }
    if (reply.orElse(null) instanceof Reply.At at) {
      moveTo(at);
    }
    worker.kill();
    return new ScriptFailure(timeLimit.exceeded(line));
  }

  private ScriptFailure kill(String why) {
    worker.kill();
    return new ScriptFailure(ScriptProblem.of(ScriptProblem.Kind.KILLED, line, why));
  }

  /** The line that the last request last reported, or 0. */
  public int line() {
    return line;
  }

  /** How many files the last call opened for reading, and did not close. */
  public int openStreams() {
    int lastLine = line;
    int count = ask(new Request.CountOpenStreams()).asInt();
    line = lastLine;
    return count;
  }

  /** What the script has printed since this was last called. Any thread may call this. */
  public String takeOutput() {
    synchronized (printed) {
      String text = Console.printable(printed.toString(UTF_8));
      printed.reset();
      return text;
    }
  }

  /** Asks a stoppable shell to end its snippet. Any thread may call this. */
  public void stop() {
    worker.send(new Request.Stop());
  }

  public boolean isAlive() {
    return worker.isAlive();
  }

  /** Kills the worker if the script left a thread or a process running. Tells whether it lives. */
  public boolean settle() {
    return keepOnlyIf(new Request.Settle());
  }

  /** Leaves the worker for the next script only if this one left nothing running in it. */
  @Override
  public void close() {
    keepOnlyIf(new Request.Close());
  }

  /** After a script has forged a reply, each answer would belong to the request before. */
  private boolean repliesInOrder() {
    String word = UUID.randomUUID().toString();
    return ask(new Request.Echo(word)).asText().equals(word);
  }

  private boolean keepOnlyIf(Request idle) {
    TimeLimit scriptsOwn = timeLimit;
    int lastLine = line;
    timeLimit = new TimeLimit(Duration.ofSeconds(10));
    try {
      if (!worker.isAlive()
          || !ask(idle).asBoolean()
          || !repliesInOrder()
          || worker.hasLeftoverProcesses()) {
        worker.kill();
      }
    } catch (ScriptFailure e) {
      worker.kill();
    }
    timeLimit = scriptsOwn;
    line = lastLine;
    return worker.isAlive();
  }
}
