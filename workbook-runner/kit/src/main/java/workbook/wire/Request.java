package workbook.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workbook.races.CommitFault;

/** What the runner asks of a worker. Each ends in one {@code Done} or {@code Failed}. */
public sealed interface Request {
  /** Starts a new JShell, with these system properties. Only a stoppable one obeys {@link Stop}. */
  record Open(Map<String, String> properties, boolean stoppable) implements Request {}

  /** Evaluates source text that starts at {@code line} of its file. */
  record Eval(String source, int line, Dialect dialect) implements Request {}

  /** Fails if a declaration still uses a name that nothing has declared. */
  record Finish() implements Request {}

  /** Answers with an {@link Observation} of what changed since the last one. */
  record Observe() implements Request {}

  /** Answers with the value of a variable or expression. */
  record Read(String expression) implements Request {}

  /**
   * Calls a method of the script, with the catalog in {@code scratch} behind its arguments.
   *
   * @param seesOpens whether opening a file is a step
   * @param objectStore whether a listing matches its prefix as text, and not as a folder
   */
  record Call(
      String scratch,
      String method,
      List<JsonNode> arguments,
      boolean seesOpens,
      boolean objectStore)
      implements Request {}

  /** Answers with the number of files that the last call opened for reading, and did not close. */
  record CountOpenStreams() implements Request {}

  /** Answers with {@link Suggestions} for the end of the text. */
  record Suggest(String text) implements Request {}

  /** Answers whether the text is whole, or needs more lines. */
  record IsComplete(String text) implements Request {}

  /** Closes what calls have opened. Answers whether the script left nothing running. */
  record Settle() implements Request {}

  /** Answers with the word. */
  record Echo(String word) implements Request {}

  /** Ends the JShell. Answers whether the script left nothing running. */
  record Close() implements Request {}

  /** Reports the running line, then tries to end the snippet. It has no answer of its own. */
  record Stop() implements Request {}

  /** Lets a step go on, or makes a swap fail. It has no answer of its own. */
  record Resume(@Nullable CommitFault fault) implements Request {}

  /** Whose source it is, which decides how it is read. */
  enum Dialect {
    /** Must read the same in plain jshell. */
    LESSON,
    /** Is read as the Java it means. */
    ANSWER,
    /** Was typed at a prompt, so values are echoed. */
    TYPED
  }

  /** Completions that replace the text from {@code anchor} on. */
  record Suggestions(int anchor, List<String> texts) {}
}
