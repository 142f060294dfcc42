package workbook.worker;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import workbook.kit.Scratch;
import workbook.record.Json;
import workbook.wire.Reply;
import workbook.wire.Request;

/** Answers requests, one session after another. */
final class RequestHandler {
  private final RunnerConnection link;
  private final SharedFileManager files = new SharedFileManager();
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Thread scriptThread = Thread.currentThread();
  private volatile @Nullable OpenScript script;

  /** What is kept for as long as one script is open. */
  private record OpenScript(
      StrictJShell session,
      ScriptMethodCaller calls,
      ScratchObserver observer,
      LeftoverDetector leftovers) {}

  RequestHandler(RunnerConnection link) {
    this.link = link;
  }

  /** Loads the compiler, so that a script's time limit does not pay for it. */
  void warmUp() {
    try (StrictJShell session = new StrictJShell(files, false, reply -> {})) {
      session.declare("int warm = 1;");
    }
  }

  Reply answer(Request request) {
    if (request instanceof Request.Echo echo) {
      return new Reply.Done(Json.tree(echo.word()));
    }
    try {
      return new Reply.Done(request instanceof Request.Open open ? open(open) : within(request));
    } catch (ScriptException e) {
      return new Reply.Failed(e.problem());
    } catch (IOException | RuntimeException | LinkageError | StackOverflowError e) {
      return new Reply.Failed(ProblemMessages.thrown(e, 0));
    }
  }

  private JsonNode open(Request.Open open) {
    // Undo what the last script may have changed for the whole JVM.
    System.setProperties((Properties) properties.clone());
    open.properties().forEach(System::setProperty);
    Locale.setDefault(Locale.US);
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    PrintStream out = link.printStream();
    System.setOut(out);
    System.setErr(out);
    System.setIn(InputStream.nullInputStream());
    LeftoverDetector leftovers = new LeftoverDetector();
    StrictJShell session = new StrictJShell(files, open.stoppable(), link::send);
    script =
        new OpenScript(
            session,
            new ScriptMethodCaller(session, link),
            new ScratchObserver(Scratch.folder()),
            leftovers);
    return NullNode.getInstance();
  }

  private JsonNode within(Request request) throws IOException {
    OpenScript open = requireNonNull(script, "No script is open");
    if (request instanceof Request.Eval eval) {
      open.session().eval(eval);
    } else if (request instanceof Request.Finish) {
      open.session().requireResolved();
    } else if (request instanceof Request.Observe) {
      return Json.tree(open.observer().observe());
    } else if (request instanceof Request.Read read) {
      return open.calls().read(read.expression());
    } else if (request instanceof Request.Call call) {
      return open.calls().call(call);
    } else if (request instanceof Request.CountOpenStreams) {
      return Json.tree(open.calls().openStreams());
    } else if (request instanceof Request.Suggest suggest) {
      return Json.tree(open.session().suggest(suggest.text()));
    } else if (request instanceof Request.IsComplete text) {
      return Json.tree(open.session().isComplete(text.text()));
    } else if (request instanceof Request.Settle) {
      open.calls().close();
      return Json.tree(open.leftovers().none());
    } else if (request instanceof Request.Close) {
      script = null;
      open.calls().close();
      open.session().close();
      return Json.tree(open.leftovers().none());
    }
    return NullNode.getInstance();
  }

  void stop() {
    OpenScript open = script;
    if (open != null) {
      link.send(new Reply.At(open.session().lines().of(scriptThread.getStackTrace())));
      open.session().stop();
    }
  }
}
